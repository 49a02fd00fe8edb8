#include "core/platform/files.hpp"
#include "core/platform/programs.hpp"
#include "core/text.hpp"

#include <windows.h>

#include <algorithm>
#include <memory>
#include <system_error>

namespace larder::internal {
namespace {

using ProgramHandle = std::unique_ptr<void, decltype(&::CloseHandle)>;

ProgramHandle own(HANDLE handle) {
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &::CloseHandle};
}

Error cannot_start() {
    return {ErrorCode::io, "cannot start it: " + std::system_category().message(static_cast<int>(::GetLastError()))};
}

/// `path` as it is or with ".exe"; empty if neither is a file.
std::string program_at(const std::string& path, bool as_it_is) {
    for (const std::string& candidate : {path + ".exe", as_it_is ? path : std::string{}}) {
        const Result<FileStatus> status = file_status(candidate);
        if (status && status->kind == FileKind::regular) return candidate;
    }
    return {};
}

/// Quotes an argument so that the C runtime reads it back unchanged: only backslashes before a quote are doubled.
void append_argument(std::wstring& line, const std::wstring& argument) {
    if (!line.empty()) line += L' ';
    if (!argument.empty() && argument.find_first_of(L" \t\n\v\"") == std::wstring::npos) {
        line += argument;
        return;
    }
    line += L'"';
    std::size_t backslashes = 0;
    for (const wchar_t letter : argument) {
        if (letter == L'"') line.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        line += letter;
    }
    line.append(backslashes, L'\\') += L'"';
}

/// A job holds a program and all that it starts, and kills them when this process lets go of it, or dies.
class Job {
public:
    Job() {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        ::SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Waits a while for the processes to go, since their files cannot be deleted before then.
    ~Job() {
        ::TerminateJobObject(job_.get(), 1);
        JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
        for (int tries = 0; tries < 2000; ++tries, ::Sleep(1)) {
            const BOOL known = ::QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &counts,
                                                           sizeof counts, nullptr);
            if (!known || counts.ActiveProcesses == 0) break;
        }
    }

    bool adopt(HANDLE process) { return ::AssignProcessToJobObject(job_.get(), process) != 0; }

private:
    ProgramHandle job_ = own(::CreateJobObjectW(nullptr, nullptr));
};

/// The program inherits these two handles alone, and not those of programs that other threads are starting.
Result<ProgramHandle> start_in(Job& job, const ProgramRun& run, HANDLE input, HANDLE output) {
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> room(size);
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = input;
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = output;
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
    if (!::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) return cannot_start();
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&::DeleteProcThreadAttributeList)> attributes{
        startup.lpAttributeList, &::DeleteProcThreadAttributeList};

    HANDLE inherited[] = {input, output};
    std::wstring line;
    for (const std::string& argument : run.arguments) append_argument(line, to_native(argument).native());
    PROCESS_INFORMATION started{};
    if (!::UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                     sizeof inherited, nullptr, nullptr) ||
        !::CreateProcessW(to_native(run.program).make_preferred().c_str(), line.data(), nullptr, nullptr, TRUE,
                          CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                          to_native(run.folder).make_preferred().c_str(), &startup.StartupInfo, &started)) {
        return cannot_start();
    }
    ProgramHandle process = own(started.hProcess);
    const ProgramHandle thread = own(started.hThread);
    if (!job.adopt(process.get())) {
        const Error failure = cannot_start();
        ::TerminateProcess(process.get(), 1);
        return failure;
    }
    ::ResumeThread(thread.get());
    return process;
}

/// Passes on what is waiting in the pipe, and tells whether there was anything.
bool pass_output(HANDLE pipe, const ProgramRun& run) {
    DWORD count = 0;
    if (!::PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) || count == 0) return false;
    std::vector<char> room(count);
    if (!::ReadFile(pipe, room.data(), count, &count, nullptr)) return false;
    run.on_output({room.data(), count});
    return true;
}

}  // namespace

Result<std::string> find_program(const std::string& name, const std::string& folder) {
    // Windows drops dots and spaces from the end of a name.
    const std::string lower = ascii_lower(name.substr(0, name.find_last_not_of(". ") + 1));
    if (lower.ends_with(".bat") || lower.ends_with(".cmd")) {
        return Error{ErrorCode::unsupported, "a batch file needs a shell; name the program that it starts"};
    }
    if (name.find_first_of("/\\") != std::string::npos) {
        const std::string path = to_utf8(to_native(folder) / to_native(name));
        if (std::string found = program_at(path, true); !found.empty()) return found;
        return Error{ErrorCode::not_found, "there is no such file as " + path};
    }
    std::wstring search(::GetEnvironmentVariableW(L"PATH", nullptr, 0), L'\0');
    search.resize(::GetEnvironmentVariableW(L"PATH", search.data(), static_cast<DWORD>(search.size())));
    std::erase(search, L'"');
    for (std::wstring_view rest = search; !rest.empty();) {
        const std::wstring_view entry = rest.substr(0, rest.find(L';'));
        rest.remove_prefix(std::min(rest.size(), entry.size() + 1));
        if (!std::filesystem::path{entry}.is_absolute()) continue;
        const std::string path = join_path(to_utf8(entry), name);
        if (std::string found = program_at(path, lower.ends_with(".exe")); !found.empty()) return found;
    }
    return Error{ErrorCode::not_found, "it is not on the PATH"};
}

Result<ProgramEnd> run_program(const ProgramRun& run) {
    SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (!::CreatePipe(&read_end, &write_end, &inheritable, 64U << 10U)) return cannot_start();
    const ProgramHandle reader = own(read_end);
    const ProgramHandle writer = own(write_end);
    const ProgramHandle input = own(::CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                                  &inheritable, OPEN_EXISTING, 0, nullptr));
    if (!input) return cannot_start();

    Job job;
    const Result<ProgramHandle> process = start_in(job, run, input.get(), writer.get());
    if (!process) return process.error();
    while (::WaitForSingleObject(process->get(), pass_output(reader.get(), run) ? 0 : 10) == WAIT_TIMEOUT) {
        if (run.should_stop()) return ProgramEnd{ProgramEnd::Way::stopped};
    }
    pass_output(reader.get(), run);
    DWORD code = 0;
    if (!::GetExitCodeProcess(process->get(), &code)) return cannot_start();
    const bool exception = code >> 28U == 0xC;
    return ProgramEnd{exception ? ProgramEnd::Way::crashed : ProgramEnd::Way::exited, code};
}

}  // namespace larder::internal
