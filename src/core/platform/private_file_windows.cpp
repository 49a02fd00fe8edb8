#include "core/platform/private_file.hpp"

#include "core/platform/windows_path.hpp"

#include <windows.h>

#include <sddl.h>

namespace larder::internal {

Result<void> create_private_file(const std::string& path) {
    const Result<std::wstring> native = to_system_path(path);
    if (!native) return native.error();
    // All rights for the owner, and none inherited from the folder.
    constexpr const wchar_t* owner_alone = L"D:P(A;;FA;;;OW)";
    SECURITY_ATTRIBUTES attributes{sizeof attributes, nullptr, FALSE};
    HANDLE file = INVALID_HANDLE_VALUE;
    if (::ConvertStringSecurityDescriptorToSecurityDescriptorW(owner_alone, SDDL_REVISION_1,
                                                               &attributes.lpSecurityDescriptor, nullptr)) {
        file =
            ::CreateFileW(native->c_str(), GENERIC_WRITE, 0, &attributes, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    }
    const DWORD failure = ::GetLastError();
    ::LocalFree(attributes.lpSecurityDescriptor);
    if (file == INVALID_HANDLE_VALUE) {
        return Error{failure == ERROR_FILE_EXISTS ? ErrorCode::already_exists : ErrorCode::io,
                     "cannot create: Windows error " + std::to_string(failure), path};
    }
    ::CloseHandle(file);
    return {};
}

}  // namespace larder::internal
