#include "core/platform/notifier.hpp"

namespace larder::internal {

Result<FileStatus> entry_status(const std::string& path) {
    if (is_link(path)) return FileStatus{.kind = FileKind::symlink};
    return file_status(path);
}

}  // namespace larder::internal

#if defined(__linux__) && !defined(__EMSCRIPTEN__)

#include "core/address_parts.hpp"

#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <set>
#include <system_error>
#include <unordered_map>

namespace larder::internal {
namespace {

Error inotify_error(const std::string& path) {
    const int number = errno;
    if (number == ENOSPC) return {ErrorCode::limit_exceeded, "fs.inotify.max_user_watches is used up", path};
    if (number == EMFILE) {
        return {ErrorCode::limit_exceeded, "fs.inotify.max_user_instances, or the open files, are used up", path};
    }
    const ErrorCode code = number == ENOENT || number == ENOTDIR ? ErrorCode::not_found : ErrorCode::io;
    return {code, std::generic_category().message(number), path};
}

/// inotify tells only of changes that pass through this kernel.
bool is_shared_with_other_machines(const std::string& folder) {
    constexpr std::array<std::uint32_t, 9> shared{
        0x00006969,  // NFS
        0x0000517B,  // SMB
        0xFF534D42,  // CIFS
        0xFE534D42,  // SMB2
        0x01021997,  // 9P, as for Windows drives under WSL
        0x65735546,  // FUSE, as for sshfs and virtiofs
        0x786F4256,  // VirtualBox
        0x00C36400,  // Ceph
        0x5346414F,  // AFS
    };
    struct statfs system{};
    return ::statfs(folder.c_str(), &system) == 0 &&
           std::ranges::find(shared, static_cast<std::uint32_t>(system.f_type)) != shared.end();
}

/// The device and inode that a path leads to; zeros if it leads nowhere.
std::pair<dev_t, ino_t> inode_at(const std::string& path) {
    struct stat native{};
    return ::stat(path.c_str(), &native) == 0 ? std::pair{native.st_dev, native.st_ino} : std::pair<dev_t, ino_t>{};
}

/// One watch for each folder.
class Inotify final : public Notifier {
public:
    explicit Inotify(std::string root) : root_(std::move(root)), root_inode_(inode_at(root_)) {}
    ~Inotify() override {
        if (descriptor_ >= 0) ::close(descriptor_);
    }

    Result<void> open() {
        descriptor_ = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        if (descriptor_ >= 0) root_watch_ = ::inotify_add_watch(descriptor_, root_.c_str(), events);
        return root_watch_ >= 0 ? Result<void>{} : inotify_error(root_);
    }

    Result<void> watch(const std::string& folder) override {
        if (is_shared_with_other_machines(folder)) return Error{ErrorCode::unsupported};
        const int watch = ::inotify_add_watch(descriptor_, folder.c_str(), events);
        if (watch < 0) return inotify_error(folder);
        folders_[watch] = folder;
        return {};
    }

    Notifications take() override {
        Notifications news;
        Folders moved;
        // A writer that never rests must not keep this call going.
        for (int reads = 0; reads < 256; ++reads) {
            const ssize_t size = ::read(descriptor_, buffer_.data(), buffer_.size());
            if (size <= 0) {
                news.lost |= errno != EAGAIN && errno != EINTR;
                break;
            }
            for (std::size_t offset = 0; offset < static_cast<std::size_t>(size);) {
                inotify_event event{};
                std::memcpy(&event, buffer_.data() + offset, sizeof event);
                offset += sizeof event;
                note(event, event.len == 0 ? "" : buffer_.data() + offset, news, moved);
                offset += event.len;
            }
        }
        if (!moved.empty()) stop_watching(moved);
        news.lost |= inode_at(root_) != root_inode_;
        return news;
    }

private:
    using Folders = std::set<std::string, std::less<>>;

    /// A write through a mapping shows only as `IN_CLOSE_WRITE`.
    static constexpr std::uint32_t events = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB |
                                            IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK;

    void note(const inotify_event& event, std::string_view name, Notifications& news, Folders& moved) {
        const bool root_left = event.wd == root_watch_ && (event.mask & (IN_IGNORED | IN_MOVE_SELF)) != 0;
        news.lost |= root_left || (event.mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) != 0;
        const auto folder = folders_.find(event.wd);
        if (folder == folders_.end()) return;
        std::string path = join_path(folder->second, name);
        if ((event.mask & IN_IGNORED) != 0) folders_.erase(folder);
        if ((event.mask & IN_MOVED_FROM) != 0 && (event.mask & IN_ISDIR) != 0) moved.insert(path);
        if (news.paths.empty() || news.paths.back() != path) news.paths.push_back(std::move(path));
    }

    /// A watch follows its folder wherever that goes. If it stays in the root, it is watched again when it is listed.
    void stop_watching(const Folders& moved) {
        std::erase_if(folders_, [&](const auto& entry) {
            for (std::string_view path = entry.second; !path.empty(); path = folder_of(path)) {
                if (!moved.contains(path)) continue;
                ::inotify_rm_watch(descriptor_, entry.first);
                return true;
            }
            return false;
        });
    }

    std::string root_;
    std::pair<dev_t, ino_t> root_inode_;
    int descriptor_ = -1;
    int root_watch_ = -1;
    std::unordered_map<int, std::string> folders_;
    std::array<char, 16384> buffer_{};
};

}  // namespace

Result<std::unique_ptr<Notifier>> open_notifier(const std::string& root) {
    auto notifier = std::make_unique<Inotify>(root);
    if (const Result<void> opened = notifier->open(); !opened) return opened.error();
    return std::unique_ptr<Notifier>{std::move(notifier)};
}

}  // namespace larder::internal

#else

namespace larder::internal {

Result<std::unique_ptr<Notifier>> open_notifier(const std::string& /*root*/) {
    return Error{ErrorCode::unsupported};
}

}  // namespace larder::internal

#endif
