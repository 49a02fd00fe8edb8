#include "core/platform/files.hpp"
#include "core/platform/process.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace larder::internal {
namespace {

static_assert(sizeof(off_t) == 8, "files over 2 GiB need _FILE_OFFSET_BITS=64");

// macOS refuses a read or a write of more than INT_MAX bytes.
std::size_t one_transfer(std::size_t size) {
    return std::min<std::size_t>(size, 1U << 30U);
}

Error last_error(const char* action, const std::string& path) {
    const int number = errno;
    const ErrorCode code = number == ENOENT || number == ENOTDIR ? ErrorCode::not_found : ErrorCode::io;
    return {code, std::string{"cannot "} + action + ": " + std::generic_category().message(number), path};
}

template <class Call>
auto retry_if_interrupted(Call call) {
    auto result = call();
    while (result == -1 && errno == EINTR) result = call();
    return result;
}

int flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
    // On Apple's systems `fsync` stops at the drive's cache. Not every file system can go further.
    if (::fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
    return retry_if_interrupted([&] { return ::fsync(descriptor); });
}

FileStatus to_status(const struct stat& native) {
    const auto nanoseconds = [](timespec time) { return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec; };
    const FileKind kind = S_ISREG(native.st_mode)   ? FileKind::regular
                          : S_ISDIR(native.st_mode) ? FileKind::folder
                          : S_ISLNK(native.st_mode) ? FileKind::symlink
                                                    : FileKind::other;
    const auto size = static_cast<std::uint64_t>(native.st_size);
#ifdef __APPLE__
    return {kind, size, nanoseconds(native.st_mtimespec), nanoseconds(native.st_ctimespec), native.st_ino};
#else
    return {kind, size, nanoseconds(native.st_mtim), nanoseconds(native.st_ctim), native.st_ino};
#endif
}

}  // namespace

Result<FileStatus> file_status(const std::string& path) {
    struct stat native{};
    if (::stat(path.c_str(), &native) != 0) return last_error("open", path);
    return to_status(native);
}

std::optional<std::string> canonical_path(const std::string& path) {
    const auto release = [](char* text) { std::free(text); };
    const std::unique_ptr<char, decltype(release)> real{::realpath(path.c_str(), nullptr)};
    return real ? std::optional<std::string>{real.get()} : std::nullopt;
}

bool is_link(const std::string& path) {
    struct stat native{};
    return ::lstat(path.c_str(), &native) == 0 && S_ISLNK(native.st_mode);
}

bool is_same_file(const std::string& one, const std::string& other) {
    struct stat first{};
    struct stat second{};
    return ::stat(one.c_str(), &first) == 0 && ::stat(other.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

Result<std::vector<FolderEntry>> list_folder(const std::string& path) {
    const auto close_folder = [](DIR* open) { ::closedir(open); };
    const std::unique_ptr<DIR, decltype(close_folder)> folder{::opendir(path.c_str())};
    if (!folder) return last_error("list the folder", path);
    std::vector<FolderEntry> entries;
    while (true) {
        errno = 0;
        const dirent* entry = ::readdir(folder.get());
        if (entry == nullptr) break;
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        struct stat native{};
        if (::fstatat(::dirfd(folder.get()), entry->d_name, &native, AT_SYMLINK_NOFOLLOW) == 0) {
            entries.push_back({std::string{name}, to_status(native)});
        } else if (errno != ENOENT) {
            return last_error("open", join_path(path, name));
        }
    }
    if (errno != 0) return last_error("list the folder", path);
    return entries;
}

Result<File> File::open_for(const std::string& path, Access access) {
    // Without O_NONBLOCK, opening a named pipe would hang before it could be refused.
    const int flags = O_CLOEXEC | O_NONBLOCK | (access == Access::read ? O_RDONLY : O_RDWR | O_CREAT) |
                      (access == Access::overwrite ? O_TRUNC : 0);
    int descriptor = retry_if_interrupted([&] { return ::open(path.c_str(), flags, 0666); });
    // A file server holds a lease on the file, and has now been asked to give it up. That is worth waiting for.
    if (descriptor < 0 && errno == EWOULDBLOCK) {
        descriptor = retry_if_interrupted([&] { return ::open(path.c_str(), flags & ~O_NONBLOCK, 0666); });
    }
    if (descriptor < 0) return last_error(access == Access::read ? "open" : "create", path);
    File file{descriptor, path};
    struct stat native{};
    if (::fstat(descriptor, &native) != 0) return last_error("open", path);
    if (!S_ISREG(native.st_mode)) return Error{ErrorCode::io, "not a regular file", path};
    file.size_ = static_cast<std::uint64_t>(native.st_size);
    return file;
}

Result<File> File::lock(const std::string& path) {
    Result<File> file = open_for(path, Access::keep);
    if (file && retry_if_interrupted([&] { return ::flock(static_cast<int>(file->handle_), LOCK_EX); }) != 0) {
        return last_error("lock", path);
    }
    return file;
}

bool File::try_lock() const {
    return ::flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0;
}

File::~File() {
    if (handle_ != closed) ::close(static_cast<int>(handle_));
}

Result<void> File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    while (!into.empty()) {
        const ssize_t count = retry_if_interrupted([&] {
            return ::pread(static_cast<int>(handle_), into.data(), one_transfer(into.size()),
                           static_cast<off_t>(offset));
        });
        if (count < 0) return last_error("read", path_);
        if (count == 0) return Error{ErrorCode::corrupt, "truncated: no byte at " + std::to_string(offset), path_};
        into = into.subspan(static_cast<std::size_t>(count));
        offset += static_cast<std::uint64_t>(count);
    }
    return {};
}

Result<void> File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = retry_if_interrupted([&] {
            return ::pwrite(static_cast<int>(handle_), bytes.data(), one_transfer(bytes.size()),
                            static_cast<off_t>(offset));
        });
        if (count <= 0) return last_error("write", path_);
        bytes = bytes.subspan(static_cast<std::size_t>(count));
        offset += static_cast<std::uint64_t>(count);
    }
    return {};
}

Result<void> File::resize(std::uint64_t size) const {
    if (::ftruncate(static_cast<int>(handle_), static_cast<off_t>(size)) != 0) return last_error("write", path_);
    return {};
}

void File::begin_sync() const noexcept {
#if defined(SYNC_FILE_RANGE_WRITE) && !defined(__EMSCRIPTEN__)
    ::sync_file_range(static_cast<int>(handle_), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

Result<void> File::sync() const {
    if (flush_to_disk(static_cast<int>(handle_)) != 0) return last_error("write", path_);
    return {};
}

Result<Bytes> File::map() const {
    const auto size = static_cast<std::size_t>(size_);
    if (size != size_) return Error{ErrorCode::limit_exceeded, "too large to map", path_};
    if (size == 0) return Bytes{};
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, static_cast<int>(handle_), 0);
    if (start == MAP_FAILED) return last_error("map", path_);
    return Bytes{{static_cast<const std::byte*>(start), size},
                 std::shared_ptr<void>{start, [size](void* mapping) { ::munmap(mapping, size); }}};
}

Result<void> create_folders(const std::string& path) {
    std::error_code failure;
    std::filesystem::create_directories(to_native(path), failure);
    if (failure) return Error{ErrorCode::io, "cannot create the folder: " + failure.message(), path};
    return {};
}

void touch_file(const std::string& path) {
    ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

Result<void> remove_file(const std::string& path) {
    if (std::remove(path.c_str()) != 0 && errno != ENOENT && errno != ENOTDIR) return last_error("remove", path);
    return {};
}

Result<void> replace_file(const std::string& from, const std::string& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) return last_error("replace", to);
    return {};
}

Result<void> sync_folder(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return last_error("open", path);
    // Some file systems cannot sync a folder, and say so with EINVAL.
    Result<void> synced =
        flush_to_disk(descriptor) == 0 || errno == EINVAL ? Result<void>{} : last_error("write", path);
    ::close(descriptor);
    return synced;
}

void name_this_thread([[maybe_unused]] const char* name) noexcept {
#if defined(__APPLE__)
    ::pthread_setname_np(name);
#elif defined(__linux__)
    ::pthread_setname_np(::pthread_self(), name);
#endif
}

void prepare_to_fill([[maybe_unused]] std::span<std::byte> buffer) noexcept {
#if defined(MADV_POPULATE_WRITE) && !defined(__EMSCRIPTEN__)
    constexpr std::size_t fewest_pages = 16;
    static const auto page_size = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    if (buffer.size() < fewest_pages * page_size) return;
    std::byte* first = buffer.data() + -reinterpret_cast<std::uintptr_t>(buffer.data()) % page_size;
    const std::size_t size = static_cast<std::size_t>(buffer.data() + buffer.size() - first) / page_size * page_size;
    // Memory that the allocator has used before is there already, and walking its pages would only cost time.
    unsigned char resident = 0;
    if (::mincore(first + size - page_size, page_size, &resident) != 0 || (resident & 1) != 0) return;
    ::madvise(first, size, MADV_POPULATE_WRITE);
#endif
}

void prepare_to_read([[maybe_unused]] std::span<const std::byte> mapped) noexcept {
#ifndef __EMSCRIPTEN__
    // Linux cuts each request to the disk's limit for reading ahead, which is seldom less than this.
    constexpr std::size_t one_request = std::size_t{128} << 10U;
    static const auto page_size = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(mapped.data()) % page_size;
    std::byte* first = const_cast<std::byte*>(mapped.data()) - lead;
    const std::size_t size = lead + mapped.size();
    for (std::size_t done = 0; done < size; done += one_request) {
        ::madvise(first + done, std::min(one_request, size - done), MADV_WILLNEED);
    }
#endif
}

bool is_terminal(std::FILE* stream) noexcept {
    return ::isatty(::fileno(stream)) == 1;
}

}  // namespace larder::internal
