#include "live/disk.hpp"

#include "core/platform/files.hpp"
#include "core/platform/free_space.hpp"
#include "core/real_path.hpp"
#include "pack/files.hpp"

namespace larder::internal::live {
namespace {

/// Each system has its own words for a full disk, so the room that is left decides.
Error explain_write(const Error& error, const std::string& folder, std::uint64_t size = 0) {
    constexpr std::uint64_t bookkeeping = std::uint64_t{1} << 20;
    const std::optional<std::uint64_t> room = free_space(folder);
    if (error.code() != ErrorCode::io || !room || *room >= size + bookkeeping) return error;
    return {ErrorCode::disk_full, error.reason(), std::string{error.address()}};
}

class SystemFile final : public WritableFile {
public:
    SystemFile(File file, std::string folder) : file_(std::move(file)), folder_(std::move(folder)) {}

    std::uint64_t size() const override { return file_.size(); }
    Result<void> read(std::uint64_t offset, std::span<std::byte> into) override { return file_.read_at(offset, into); }
    Result<void> write(std::uint64_t offset, std::span<const std::byte> bytes) override {
        const Result<void> written = file_.write_at(offset, bytes);
        // The disk works while more arrives, and little is left for the `sync` that every file ends with.
        constexpr std::size_t batch = std::size_t{2} << 20;
        if (unstored_ += bytes.size(); unstored_ >= batch) {
            unstored_ = 0;
            file_.begin_sync();
        }
        return explained(written, bytes.size());
    }
    Result<void> resize(std::uint64_t size) override { return explained(file_.resize(size), 0); }
    Result<void> sync() override { return explained(file_.sync(), 0); }

private:
    Result<void> explained(const Result<void>& outcome, std::uint64_t size) const {
        return outcome ? outcome : explain_write(outcome.error(), folder_, size);
    }

    File file_;
    std::string folder_;
    std::size_t unstored_ = 0;
};

class SystemDisk final : public Disk {
public:
    SystemDisk(std::string folder, PackAccess access) : folder_(std::move(folder)), reading_{.access = access} {}

    std::string path(const std::string& name) const override {
        return name.empty() ? folder_ : join_path(folder_, name);
    }

    Result<std::vector<DiskEntry>> list() override {
        const Result<std::vector<FolderEntry>> entries = list_folder(folder_);
        if (!entries && entries.error().code() != ErrorCode::not_found) return entries.error();
        std::vector<DiskEntry> files;
        if (!entries) return files;
        for (const auto& [name, status] : *entries) {
            if (status.kind == FileKind::regular) files.push_back({name, status.size, status.modified_ns});
        }
        return files;
    }

    Result<std::unique_ptr<PackFile>> open(const std::string& name) override {
        return pack::open_file(path(name), reading_);
    }

    Result<std::unique_ptr<WritableFile>> open_to_write(const std::string& name) override {
        Result<File> file = hold(name);
        if (!file) return file.error();
        return std::make_unique<SystemFile>(*std::move(file), folder_);
    }

    Result<void> rename(const std::string& from, const std::string& to) override {
        const Result<void> renamed = replace_file(path(from), path(to));
        return renamed ? renamed : explain_write(renamed.error(), folder_);
    }

    Result<void> remove(const std::string& name) override { return remove_file(path(name)); }
    Result<void> sync() override { return sync_folder(folder_); }
    void touch(const std::string& name) override { touch_file(path(name)); }

    Result<Storage> lock(const std::string& name) override {
        Result<File> file = hold(name);
        if (!file) return file.error();
        return std::make_shared<File>(*std::move(file));
    }

    bool is_locked(const std::string& name) override {
        const Result<File> file = File::open(path(name));
        return file ? !file->try_lock() : file.error().code() != ErrorCode::not_found;
    }

    std::optional<std::uint64_t> free_space() override { return internal::free_space(folder_); }

private:
    Result<File> hold(const std::string& name) const {
        Result<File> file = File::lock(path(name));
        if (!file && file.error().code() == ErrorCode::not_found) {
            if (auto created = create_folders(folder_); !created) return created.error();
            file = File::lock(path(name));
        }
        if (!file) return explain_write(file.error(), folder_);
        return file;
    }

    std::string folder_;
    PackOptions reading_;
};

}  // namespace

std::shared_ptr<Disk> system_disk(const std::string& folder, PackAccess access) {
    return std::make_shared<SystemDisk>(lasting_path(folder), access);
}

}  // namespace larder::internal::live
