#include "pack/files.hpp"

#include "core/platform/files.hpp"
#include "core/text.hpp"

namespace larder::internal::pack {
namespace {

class DiskFile final : public PackFile {
public:
    DiskFile(File file, PackAccess access) : file_(std::move(file)), access_(access) {}

    std::uint64_t size() const override { return file_.size(); }
    Result<void> read(std::uint64_t offset, std::span<std::byte> into) override { return file_.read_at(offset, into); }

    // A file that the system will not map, for want of address space or support, can still be read.
    Bytes map() override {
        if (access_ == PackAccess::ranged || !maps_without_copying) return {};
        Result<Bytes> mapping = file_.map();
        return mapping ? *std::move(mapping) : Bytes{};
    }

private:
    File file_;
    PackAccess access_;
};

}  // namespace

Result<std::unique_ptr<PackFile>> open_file(const std::string& path, const PackOptions& options) {
    if (options.open_file) {
        Result<std::unique_ptr<PackFile>> file = options.open_file(path);
        if (!file) return file.error().within(path);
        if (*file == nullptr) return Error{ErrorCode::invalid_argument, "open_file returned a null file", path};
        return file;
    }
    Result<File> file = File::open(path);
    if (!file) return file.error();
    return std::make_unique<DiskFile>(*std::move(file), options.access);
}

Result<FileHeader> read_header(PackFile& file, const Magic& magic) {
    std::array<std::byte, sizeof(FileHeader)> room{};
    const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(room.size(), file.size()));
    const std::span start = std::span{room}.first(size);
    if (auto read = file.read(0, start); !read) return read.error();
    return parse_header(start, magic);
}

}  // namespace larder::internal::pack
