#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Files on every system. Paths are UTF-8, and each error names its path.
namespace larder::internal {

/// For taking paths apart. The disk is reached through the functions below, since on Windows those of
/// `std::filesystem` fail past 260 characters.
std::filesystem::path to_native(std::string_view utf8);
/// With `/` on every system.
std::string to_utf8(const std::filesystem::path& path);
std::string join_path(std::string_view folder, std::string_view name);

enum class FileKind { regular, folder, symlink, other };

struct FileStatus {
    FileKind kind = FileKind::other;
    std::uint64_t size = 0;
    std::int64_t modified_ns = 0;  ///< Since 1970.
    std::int64_t changed_ns = 0;   ///< Also moves when a tool restores the modification time.
    std::uint64_t identity = 0;    ///< Tells apart files that swap names; zero where a listing does not give it.

    friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

struct FolderEntry {
    std::string name;
    FileStatus status;  ///< Of the entry itself: a symlink is not followed.
};

/// Follows symlinks. Fails with `not_found` if nothing is there.
Result<FileStatus> file_status(const std::string& path);

/// Absolute, with every link followed. Nothing unless the path exists.
std::optional<std::string> canonical_path(const std::string& path);

/// Whether the path itself is a symlink, or on Windows a junction.
bool is_link(const std::string& path);

/// Whether both exist and are one file or folder.
bool is_same_file(const std::string& one, const std::string& other);

/// Whether `File::map` shares the system's pages. Where it does not, it copies the whole file.
#ifdef __EMSCRIPTEN__
inline constexpr bool maps_without_copying = false;
#else
inline constexpr bool maps_without_copying = true;
#endif

/// In no particular order.
Result<std::vector<FolderEntry>> list_folder(const std::string& path);

/// An open regular file. Reads and writes carry their offset, so threads may share it.
class File {
public:
    /// For reading; others may still replace or delete it. Fails with `not_found` if nothing is there.
    static Result<File> open(const std::string& path);
    /// For reading and writing, emptied first.
    static Result<File> create(const std::string& path);
    /// Creates the file if need be, and blocks until no other `File`, in any process, holds it this way.
    static Result<File> lock(const std::string& path);

    File(File&& other) noexcept
        : handle_(std::exchange(other.handle_, closed)), size_(other.size_), path_(std::move(other.path_)) {}
    File& operator=(File other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(size_, other.size_);
        std::swap(path_, other.path_);
        return *this;
    }
    ~File();

    const std::string& path() const noexcept { return path_; }
    /// When it was opened.
    std::uint64_t size() const noexcept { return size_; }

    /// Fills `into`, or fails; with `corrupt` if the file ends first.
    Result<void> read_at(std::uint64_t offset, std::span<std::byte> into) const;
    Result<void> write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
    Result<void> resize(std::uint64_t size) const;
    /// A hint that `sync` is to come. The system starts to store what has been written so far.
    void begin_sync() const noexcept;
    /// Returns once the contents are on the disk.
    Result<void> sync() const;

    /// Takes the same hold as `lock`, if nobody has it. Does not block.
    bool try_lock() const;

    /// The first `size()` bytes, mapped read-only. The mapping holds no descriptor and outlives the `File`.
    Result<Bytes> map() const;

private:
    static constexpr std::intptr_t closed = -1;

    enum class Access { read, overwrite, keep };
    static Result<File> open_for(const std::string& path, Access access);
    File(std::intptr_t handle, std::string path) : handle_(handle), path_(std::move(path)) {}

    std::intptr_t handle_;
    std::uint64_t size_ = 0;
    std::string path_;
};

Result<Bytes> read_file(const std::string& path, std::pmr::memory_resource* memory = nullptr);
Result<void> write_file(const std::string& path, std::span<const std::byte> bytes);

/// Creates the folder and any missing parents.
Result<void> create_folders(const std::string& path);
/// Sets a file's modification time to now, if it can.
void touch_file(const std::string& path);
/// Removes a file, a link or an empty folder. Succeeds if nothing is there.
Result<void> remove_file(const std::string& path);
/// Removes a folder with all that it holds, or a file, and follows no link. Goes on after a failure.
Result<void> remove_tree(const std::string& path);
/// Renames `from` over `to` in one step.
Result<void> replace_file(const std::string& from, const std::string& to);
/// Makes the renames in a folder durable, where the system needs that.
Result<void> sync_folder(const std::string& path);

}  // namespace larder::internal
