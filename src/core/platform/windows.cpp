#include "core/platform/files.hpp"
#include "core/platform/process.hpp"
#include "core/platform/windows_path.hpp"

#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>

namespace larder::internal {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&::CloseHandle)>;

constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE to_handle(std::intptr_t handle) {
    return reinterpret_cast<HANDLE>(handle);
}

std::string to_narrow(std::wstring_view wide) {
    std::string utf8(wide.size() * 3, '\0');
    utf8.resize(::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                                      static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

// Empty unless the text is valid UTF-8.
std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(::MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, utf8.data(), static_cast<int>(utf8.size()),
                                      wide.data(), static_cast<int>(wide.size())));
    return wide;
}

Error system_error(const char* action, const std::string& path, DWORD number = ::GetLastError()) {
    wchar_t text[512];
    const DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    std::string cause = to_narrow({text, ::FormatMessageW(flags, nullptr, number, 0, text, 512, nullptr)});
    cause.erase(cause.find_last_not_of(". \r\n") + 1);
    if (cause.empty()) cause = "system error " + std::to_string(number);
    const bool missing = number == ERROR_FILE_NOT_FOUND || number == ERROR_PATH_NOT_FOUND ||
                         number == ERROR_INVALID_NAME || number == ERROR_DIRECTORY || number == ERROR_DELETE_PENDING;
    return {missing ? ErrorCode::not_found : ErrorCode::io, std::string{"cannot "} + action + ": " + cause, path};
}

/// A locked byte cannot be read by others, so a file's lock is on one that no file reaches.
constexpr std::uint64_t locked_byte = std::uint64_t{1} << 62U;

// Opens folders as well as files.
Result<OwnedHandle> open_handle(const char* action, const std::string& path, DWORD rights, DWORD disposition,
                                DWORD flags = 0) {
    const Result<std::wstring> native = to_system_path(path);
    if (!native) return native.error();
    HANDLE handle = ::CreateFileW(native->c_str(), rights, share_everything, nullptr, disposition,
                                  FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return system_error(action, path);
    return OwnedHandle{handle, &::CloseHandle};
}

// Windows counts steps of 100 ns from 1601. A file system that keeps no such time gives zero.
std::int64_t to_unix_nanoseconds(LARGE_INTEGER time) {
    constexpr std::int64_t steps_to_1970 = 116'444'736'000'000'000;
    constexpr std::int64_t furthest = INT64_MAX / 100;
    return time.QuadPart <= 0 ? 0 : std::clamp<std::int64_t>(time.QuadPart - steps_to_1970, -furthest, furthest) * 100;
}

template <class Facts>
FileStatus to_status(const Facts& facts, LARGE_INTEGER size) {
    return {(facts.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::regular,
            static_cast<std::uint64_t>(size.QuadPart), to_unix_nanoseconds(facts.LastWriteTime),
            to_unix_nanoseconds(facts.ChangeTime)};
}

Result<FileStatus> status_of(HANDLE handle, const std::string& path) {
    if (::GetFileType(handle) != FILE_TYPE_DISK) return FileStatus{};
    FILE_BASIC_INFO basic{};
    FILE_STANDARD_INFO standard{};
    if (!::GetFileInformationByHandleEx(handle, FileBasicInfo, &basic, sizeof basic) ||
        !::GetFileInformationByHandleEx(handle, FileStandardInfo, &standard, sizeof standard)) {
        return system_error("open", path);
    }
    return to_status(basic, standard.EndOfFile);
}

// Symlinks and junctions lead elsewhere. Other reparse points, such as files in cloud storage, are what they seem.
bool leads_elsewhere(DWORD attributes, DWORD tag) {
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && (tag == 0 || IsReparseTagNameSurrogate(tag));
}

FolderEntry to_entry(const std::string& folder, const FILE_FULL_DIR_INFO& native) {
    FolderEntry entry{to_narrow({native.FileName, native.FileNameLength / sizeof(wchar_t)}),
                      to_status(native, native.EndOfFile)};
    if (leads_elsewhere(native.FileAttributes, native.EaSize)) entry.status.kind = FileKind::symlink;
    // NTFS leaves a folder's copy of a size and times stale while the file is open, or was written by another name.
    if (entry.status.kind == FileKind::regular) {
        if (const Result<FileStatus> own = file_status(join_path(folder, entry.name))) entry.status = *own;
    }
    return entry;
}

// Unlike MoveFileEx, this replaces a file that is open. It needs Windows 10 and NTFS, and the names are not in every
// SDK.
bool rename_as_posix_does(const std::string& from, const std::wstring& to) {
    constexpr auto file_rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr DWORD replace_with_posix_semantics = 0x3;
    const Result<OwnedHandle> file =
        open_handle("replace", from, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_WRITE_THROUGH);
    if (!file) return false;
    const DWORD room = ::GetFullPathNameW(to.c_str(), 0, nullptr, nullptr);
    std::vector<std::byte> buffer(sizeof(FILE_RENAME_INFO) + room * sizeof(wchar_t));
    std::memcpy(buffer.data(), &replace_with_posix_semantics, sizeof(DWORD));
    auto* name = reinterpret_cast<wchar_t*>(buffer.data() + offsetof(FILE_RENAME_INFO, FileName));
    reinterpret_cast<FILE_RENAME_INFO*>(buffer.data())->FileNameLength =
        ::GetFullPathNameW(to.c_str(), room, name, nullptr) * DWORD{sizeof(wchar_t)};
    return ::SetFileInformationByHandle(file->get(), file_rename_info_ex, buffer.data(),
                                        static_cast<DWORD>(buffer.size())) != 0;
}

OVERLAPPED at_offset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    return place;
}

DWORD one_transfer(std::size_t size) {
    return static_cast<DWORD>(std::min<std::size_t>(size, 1U << 30U));
}

}  // namespace

Result<std::wstring> to_system_path(const std::string& path) {
    std::wstring wide = to_wide(path);
    if (wide.empty() && !path.empty()) return Error{ErrorCode::io, "the path is not valid UTF-8", path};
    std::wstring full(::GetFullPathNameW(wide.c_str(), 0, nullptr, nullptr), L'\0');
    if (full.size() < MAX_PATH - 12) return wide;  // A folder must leave room for a short file name.
    full.resize(::GetFullPathNameW(wide.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

Result<FileStatus> file_status(const std::string& path) {
    const Result<OwnedHandle> file = open_handle("open", path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file) return file.error();
    return status_of(file->get(), path);
}

std::optional<std::string> canonical_path(const std::string& path) {
    const Result<OwnedHandle> file = open_handle("open", path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file) return std::nullopt;
    std::wstring real(::GetFinalPathNameByHandleW(file->get(), nullptr, 0, 0) + 1, L'\0');
    const DWORD size = ::GetFinalPathNameByHandleW(file->get(), real.data(), static_cast<DWORD>(real.size()), 0);
    // Some drivers, such as those of RAM disks, cannot say.
    if (size == 0 || size >= real.size()) {
        std::error_code ignored;
        const std::filesystem::path whole = std::filesystem::absolute(to_native(path), ignored).lexically_normal();
        return to_utf8(whole.has_filename() ? whole : whole.parent_path());
    }
    real.resize(size);
    if (real.starts_with(LR"(\\?\UNC\)")) real.erase(2, 6);
    if (real.starts_with(LR"(\\?\)")) real.erase(0, 4);
    std::ranges::replace(real, L'\\', L'/');
    return to_narrow(real);
}

bool is_link(const std::string& path) {
    const auto file = open_handle("open", path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO facts{};
    return file && ::GetFileInformationByHandleEx(file->get(), FileAttributeTagInfo, &facts, sizeof facts) &&
           leads_elsewhere(facts.FileAttributes, facts.ReparseTag);
}

bool is_same_file(const std::string& one, const std::string& other) {
    const auto first = open_handle("open", one, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    const auto second = open_handle("open", other, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!first || !second) return false;
    BY_HANDLE_FILE_INFORMATION left{};
    BY_HANDLE_FILE_INFORMATION right{};
    const bool have_ids = ::GetFileInformationByHandle(first->get(), &left) &&
                          ::GetFileInformationByHandle(second->get(), &right) &&
                          (left.nFileIndexLow != 0 || left.nFileIndexHigh != 0);
    if (!have_ids) return canonical_path(one) == canonical_path(other);
    return left.dwVolumeSerialNumber == right.dwVolumeSerialNumber && left.nFileIndexHigh == right.nFileIndexHigh &&
           left.nFileIndexLow == right.nFileIndexLow;
}

Result<std::vector<FolderEntry>> list_folder(const std::string& path) {
    const char* action = "list the folder";
    const Result<OwnedHandle> folder =
        open_handle(action, path, FILE_LIST_DIRECTORY | FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!folder) return folder.error();
    const Result<FileStatus> status = status_of(folder->get(), path);
    if (status && status->kind != FileKind::folder) return system_error(action, path, ERROR_DIRECTORY);

    std::vector<FolderEntry> entries;
    alignas(FILE_FULL_DIR_INFO) std::byte batch[16 * 1024];
    while (::GetFileInformationByHandleEx(folder->get(), FileFullDirectoryInfo, batch, sizeof batch)) {
        for (std::size_t offset = 0;;) {
            const auto& native = *reinterpret_cast<const FILE_FULL_DIR_INFO*>(batch + offset);
            FolderEntry entry = to_entry(path, native);
            if (entry.name != "." && entry.name != "..") entries.push_back(std::move(entry));
            if (native.NextEntryOffset == 0) break;
            offset += native.NextEntryOffset;
        }
    }
    // The root of an empty drive lacks even "." and "..", and says that no file was found.
    const DWORD end = ::GetLastError();
    if (end != ERROR_NO_MORE_FILES && end != ERROR_FILE_NOT_FOUND) return system_error(action, path, end);
    return entries;
}

Result<File> File::open_for(const std::string& path, Access access) {
    Result<OwnedHandle> handle = access == Access::read
                                     ? open_handle("open", path, GENERIC_READ, OPEN_EXISTING)
                                     : open_handle("create", path, GENERIC_READ | GENERIC_WRITE,
                                                   access == Access::overwrite ? CREATE_ALWAYS : OPEN_ALWAYS);
    if (!handle) return handle.error();
    const Result<FileStatus> status = status_of(handle->get(), path);
    if (!status) return status.error();
    if (status->kind != FileKind::regular) return Error{ErrorCode::io, "not a regular file", path};
    File file{reinterpret_cast<std::intptr_t>(handle->release()), path};
    file.size_ = status->size;
    return file;
}

Result<File> File::lock(const std::string& path) {
    Result<File> file = open_for(path, Access::keep);
    OVERLAPPED place = at_offset(locked_byte);
    if (file && !::LockFileEx(to_handle(file->handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place)) {
        return system_error("lock", path);
    }
    return file;
}

bool File::try_lock() const {
    OVERLAPPED place = at_offset(locked_byte);
    return ::LockFileEx(to_handle(handle_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0;
}

File::~File() {
    if (handle_ != closed) ::CloseHandle(to_handle(handle_));
}

Result<void> File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    while (!into.empty()) {
        OVERLAPPED place = at_offset(offset);
        DWORD count = 0;
        if (!::ReadFile(to_handle(handle_), into.data(), one_transfer(into.size()), &count, &place) &&
            ::GetLastError() != ERROR_HANDLE_EOF) {
            return system_error("read", path_);
        }
        if (count == 0) return Error{ErrorCode::corrupt, "truncated: no byte at " + std::to_string(offset), path_};
        into = into.subspan(count);
        offset += count;
    }
    return {};
}

Result<void> File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        OVERLAPPED place = at_offset(offset);
        DWORD count = 0;
        if (!::WriteFile(to_handle(handle_), bytes.data(), one_transfer(bytes.size()), &count, &place) || count == 0) {
            return system_error("write", path_);
        }
        bytes = bytes.subspan(count);
        offset += count;
    }
    return {};
}

Result<void> File::resize(std::uint64_t size) const {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    if (!::SetFileInformationByHandle(to_handle(handle_), FileEndOfFileInfo, &end, sizeof end)) {
        return system_error("write", path_);
    }
    return {};
}

// Windows writes behind a program by itself, and has no call that only starts it.
void File::begin_sync() const noexcept {}

Result<void> File::sync() const {
    if (!::FlushFileBuffers(to_handle(handle_))) return system_error("write", path_);
    return {};
}

Result<Bytes> File::map() const {
    const auto size = static_cast<std::size_t>(size_);
    if (size != size_) return Error{ErrorCode::limit_exceeded, "too large to map", path_};
    if (size == 0) return Bytes{};
    const OwnedHandle mapping{::CreateFileMappingW(to_handle(handle_), nullptr, PAGE_READONLY, 0, 0, nullptr),
                              &::CloseHandle};
    void* start = mapping ? ::MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size) : nullptr;
    if (start == nullptr) return system_error("map", path_);
    return Bytes{{static_cast<const std::byte*>(start), size}, std::shared_ptr<void>{start, &::UnmapViewOfFile}};
}

Result<void> create_folders(const std::string& path) {
    const auto is_folder = [&] {
        const Result<FileStatus> status = file_status(path);
        return status && status->kind == FileKind::folder;
    };
    if (is_folder()) return {};
    const Result<std::wstring> native = to_system_path(path);
    if (!native) return native.error();
    const std::string parent = to_utf8(to_native(path).parent_path());
    if (!parent.empty() && parent.size() < path.size()) static_cast<void>(create_folders(parent));
    if (::CreateDirectoryW(native->c_str(), nullptr)) return {};
    const DWORD number = ::GetLastError();
    if (is_folder()) return {};
    return Error{ErrorCode::io, system_error("create the folder", path, number).reason(), path};
}

void touch_file(const std::string& path) {
    const Result<OwnedHandle> file = open_handle("write", path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    FILETIME now{};
    ::GetSystemTimeAsFileTime(&now);
    if (file) ::SetFileTime(file->get(), nullptr, nullptr, &now);
}

Result<void> remove_file(const std::string& path) {
    const Result<std::wstring> native = to_system_path(path);
    if (!native) return native.error();
    const DWORD attributes = ::GetFileAttributesW(native->c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES) {
        const bool folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        if (folder ? ::RemoveDirectoryW(native->c_str()) : ::DeleteFileW(native->c_str())) return {};
    }
    const Error error = system_error("remove", path);
    return error.code() == ErrorCode::not_found ? Result<void>{} : error;
}

Result<void> replace_file(const std::string& from, const std::string& to) {
    const Result<std::wstring> source = to_system_path(from);
    if (!source) return source.error();
    const Result<std::wstring> target = to_system_path(to);
    if (!target) return target.error();
    // Where neither way can replace an open file, wait: readers and virus scanners hold one only for a moment.
    for (DWORD pause_ms = 1;; pause_ms *= 2) {
        if (::MoveFileExW(source->c_str(), target->c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) break;
        const DWORD number = ::GetLastError();
        const bool in_use = number == ERROR_ACCESS_DENIED || number == ERROR_SHARING_VIOLATION;
        if (in_use && rename_as_posix_does(from, *target)) break;
        if (!in_use || pause_ms > 1024) return system_error("replace", to, number);
        ::Sleep(pause_ms);
    }
    return {};
}

// `replace_file` has already written its rename through to the disk.
Result<void> sync_folder(const std::string& /*path*/) {
    return {};
}

void name_this_thread(const char* name) noexcept {
    // Looked up by name, because Windows before 10 lacks it.
    using SetDescription = HRESULT(WINAPI*)(HANDLE, PCWSTR);
    const auto address = ::GetProcAddress(::GetModuleHandleW(L"kernel32.dll"), "SetThreadDescription");
    if (address == nullptr) return;
    reinterpret_cast<SetDescription>(reinterpret_cast<void (*)()>(address))(::GetCurrentThread(),
                                                                            to_wide(name).c_str());
}

void prepare_to_fill(std::span<std::byte> /*buffer*/) noexcept {}

void prepare_to_read(std::span<const std::byte> mapped) noexcept {
    WIN32_MEMORY_RANGE_ENTRY range{const_cast<std::byte*>(mapped.data()), mapped.size()};
    ::PrefetchVirtualMemory(::GetCurrentProcess(), 1, &range, 0);
}

// A console understands colour codes and UTF-8 only once it has been told to.
bool is_terminal(std::FILE* stream) noexcept {
    HANDLE console = to_handle(::_get_osfhandle(::_fileno(stream)));
    DWORD mode = 0;
    if (!::GetConsoleMode(console, &mode)) return false;
    ::SetConsoleOutputCP(CP_UTF8);
    return ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace larder::internal
