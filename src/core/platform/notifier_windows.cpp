#include "core/platform/notifier.hpp"

#include "core/platform/windows_path.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

namespace larder::internal {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&::CloseHandle)>;

OwnedHandle open_entry(const std::string& path, DWORD rights, DWORD flags = 0) {
    const Result<std::wstring> native = to_system_path(path);
    if (!native) return {nullptr, &::CloseHandle};
    HANDLE handle = ::CreateFileW(native->c_str(), rights, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &::CloseHandle};
}

/// The volume and the number of an open file; zeros for none.
std::array<DWORD, 3> identity_of(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (handle == nullptr || !::GetFileInformationByHandle(handle, &facts)) return {};
    return {facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

/// Windows may give a name's short form, such as `LONGNA~1.PNG`, which cannot be expanded once the file has gone. The
/// folder above that name then stands for it. Empty if that is the root.
std::wstring_view without_short_names(std::wstring_view path) {
    for (std::size_t tilde = path.find(L'~'); tilde < path.size() - 1; tilde = path.find(L'~', tilde + 1)) {
        const std::size_t start = path.rfind(L'\\', tilde) + 1;
        if (tilde - start > 6 || path[tilde + 1] < L'0' || path[tilde + 1] > L'9') continue;
        return path.substr(0, start == 0 ? 0 : start - 1);
    }
    return path;
}

/// One request covers the whole tree. Between requests the system keeps changes in a buffer of the same size.
class DirectoryChanges final : public Notifier {
public:
    explicit DirectoryChanges(std::string root)
        : root_(std::move(root)),
          folder_(open_entry(root_, FILE_LIST_DIRECTORY | FILE_READ_ATTRIBUTES, FILE_FLAG_OVERLAPPED)) {}

    ~DirectoryChanges() override {
        // The system writes to the buffer until the request has ended.
        if (!requested_) return;
        ::CancelIoEx(folder_.get(), &request_);
        DWORD size = 0;
        ::GetOverlappedResult(folder_.get(), &request_, &size, TRUE);
    }

    Result<void> open() {
        real_root_ = canonical_path(root_).value_or("");
        identity_ = identity_of(folder_.get());
        // Shares answer in many ways, and some accept the request and then say nothing.
        const bool remote = real_root_.starts_with("//") ||
                            ::GetDriveTypeW(to_native(real_root_).root_path().make_preferred().c_str()) == DRIVE_REMOTE;
        if (real_root_.empty() || remote || !folder_ || !event_ || !request()) return Error{ErrorCode::unsupported};
        return {};
    }

    Result<void> watch(const std::string& /*folder*/) override { return {}; }

    Notifications take() override {
        Notifications news;
        // A writer that never rests must not keep this call going.
        for (int reads = 0; reads < 64 && !news.lost; ++reads) {
            DWORD size = 0;
            const bool done = ::GetOverlappedResult(folder_.get(), &request_, &size, FALSE) != 0;
            if (!done && ::GetLastError() == ERROR_IO_INCOMPLETE) break;
            requested_ = false;
            // A request also ends when the thread that made it does. An overflow gives no bytes.
            news.lost = !done || size == 0;
            if (!news.lost) read_buffer(news);
            news.lost = news.lost || !request();
        }
        news.lost = news.lost || identity_of(open_entry(root_, FILE_READ_ATTRIBUTES).get()) != identity_;
        return news;
    }

private:
    bool request() {
        constexpr DWORD events = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                 FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SIZE |
                                 FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_SECURITY;
        request_ = {};
        request_.hEvent = event_.get();
        requested_ = ::ReadDirectoryChangesW(folder_.get(), buffer_.data(), static_cast<DWORD>(sizeof buffer_), TRUE,
                                             events, nullptr, &request_, nullptr) != 0;
        return requested_;
    }

    void read_buffer(Notifications& news) const {
        for (std::size_t offset = 0;;) {
            // Copied out, because Wine does not align the records.
            const std::byte* record = reinterpret_cast<const std::byte*>(buffer_.data()) + offset;
            constexpr std::size_t name_offset = offsetof(FILE_NOTIFY_INFORMATION, FileName);
            FILE_NOTIFY_INFORMATION change{};
            std::memcpy(&change, record, name_offset);
            std::wstring name(change.FileNameLength / sizeof(wchar_t), L'\0');
            std::memcpy(name.data(), record + name_offset, name.size() * sizeof(wchar_t));
            if (change.Action != FILE_ACTION_MODIFIED || !is_folder(path_of(name))) {
                news.paths.push_back(path_of(without_short_names(name)));
            }
            // Wine goes on using a renamed folder's old name.
            news.lost |= under_wine_ && change.Action == FILE_ACTION_RENAMED_NEW_NAME && is_folder(path_of(name));
            if (change.NextEntryOffset == 0) return;
            offset += change.NextEntryOffset;
        }
    }

    std::string path_of(std::wstring_view name) const {
        std::string utf8(name.size() * 3, '\0');
        utf8.resize(static_cast<std::size_t>(::WideCharToMultiByte(CP_UTF8, 0, name.data(),
                                                                   static_cast<int>(name.size()), utf8.data(),
                                                                   static_cast<int>(utf8.size()), nullptr, nullptr)));
        std::ranges::replace(utf8, '\\', '/');
        return join_path(real_root_, utf8);
    }

    /// A folder counts as modified whenever one of its entries is, and that entry is told of too.
    static bool is_folder(const std::string& path) {
        const Result<FileStatus> status = entry_status(path);
        return status && status->kind == FileKind::folder;
    }

    std::string root_;
    std::string real_root_;
    OwnedHandle folder_;
    OwnedHandle event_{::CreateEventW(nullptr, TRUE, FALSE, nullptr), &::CloseHandle};
    std::array<DWORD, 3> identity_{};
    OVERLAPPED request_{};
    bool requested_ = false;
    bool under_wine_ = ::GetProcAddress(::GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
    std::array<DWORD, 65536> buffer_{};
};

}  // namespace

Result<FileStatus> entry_status(const std::string& path) {
    const OwnedHandle entry = open_entry(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO facts{};
    const bool link = entry &&
                      ::GetFileInformationByHandleEx(entry.get(), FileAttributeTagInfo, &facts, sizeof facts) &&
                      (facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                      (facts.ReparseTag == 0 || IsReparseTagNameSurrogate(facts.ReparseTag));
    if (link) return FileStatus{.kind = FileKind::symlink};
    return file_status(path);
}

Result<std::unique_ptr<Notifier>> open_notifier(const std::string& root) {
    auto notifier = std::make_unique<DirectoryChanges>(root);
    if (const Result<void> opened = notifier->open(); !opened) return opened.error();
    return std::unique_ptr<Notifier>{std::move(notifier)};
}

}  // namespace larder::internal
