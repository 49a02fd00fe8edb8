#pragma once

#include "core/platform/files.hpp"
#include "pack/format.hpp"
#include "pack/hash.hpp"

#include <larder/pack.hpp>

#include <atomic>
#include <cstring>
#include <map>
#include <string>

// Shared by the tests and the fuzz targets.
namespace larder::test {

/// Makes the size and hash in the header of a catalog or bundle right for the bytes that follow it.
inline void repair_header(std::string& file) {
    using internal::pack::FileHeader;
    if (file.size() < sizeof(FileHeader)) return;
    auto header = internal::pack::record_at<FileHeader>(std::as_bytes(std::span{file}).data());
    header.size = file.size();
    header.hash = internal::pack::hash_text(std::string_view{file}.substr(sizeof header));
    std::memcpy(file.data(), &header, sizeof header);
}

/// A pack's files in memory, free to be damaged. It must outlive the sources that it opens.
struct MemoryPack {
    MemoryPack() = default;
    explicit MemoryPack(const std::string& folder) {
        for (const internal::FolderEntry& entry : *internal::list_folder(folder)) {
            if (entry.status.kind != internal::FileKind::regular) continue;
            files[entry.name] = (*internal::read_file(internal::join_path(folder, entry.name))).text();
        }
    }

    std::string& catalog() { return files[std::string{pack_catalog_name}]; }

    PackOptions options(PackAccess access) {
        return {.open_file = [this, access](const std::string& path) -> Result<std::unique_ptr<PackFile>> {
            const auto found = files.find(path.substr(path.find('/') + 1));
            if (found == files.end()) return Error{ErrorCode::not_found};
            return std::make_unique<File>(*this, Bytes::copy_of(found->second), access);
        }};
    }
    Result<std::shared_ptr<Source>> open(PackAccess access = PackAccess::mapped) {
        return open_pack("memory", options(access));
    }
    Result<VerifyReport> verify() { return verify_pack("memory", {.pack = options(PackAccess::ranged)}); }

    std::map<std::string, std::string> files;
    std::atomic<int> open_files = 0;
    std::atomic<std::uint64_t> bytes_read = 0;

private:
    class File final : public PackFile {
    public:
        File(MemoryPack& pack, Bytes bytes, PackAccess access)
            : pack_(pack), bytes_(std::move(bytes)), access_(access) {
            ++pack_.open_files;
        }
        ~File() override { --pack_.open_files; }

        std::uint64_t size() const override { return bytes_.size(); }
        Result<void> read(std::uint64_t offset, std::span<std::byte> into) override {
            const Bytes part = bytes_.slice(static_cast<std::size_t>(offset), into.size());
            if (part.size() != into.size()) detail::abort_with("a read went past the end of its file");
            std::ranges::copy(part, into.begin());
            pack_.bytes_read += into.size();
            return {};
        }
        Bytes map() override { return access_ == PackAccess::mapped ? bytes_ : Bytes{}; }

    private:
        MemoryPack& pack_;
        Bytes bytes_;
        PackAccess access_;
    };
};

}  // namespace larder::test
