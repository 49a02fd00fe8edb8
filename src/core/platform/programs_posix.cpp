#include "core/platform/files.hpp"
#include "core/platform/programs.hpp"

#ifdef __APPLE__
#include <TargetConditionals.h>
#endif

#if defined(__EMSCRIPTEN__) || (defined(__APPLE__) && TARGET_OS_IPHONE)

namespace larder::internal {

Result<std::string> find_program(const std::string& /*name*/, const std::string& /*folder*/) {
    return Error{ErrorCode::unsupported, "this system cannot start a program"};
}

Result<ProgramEnd> run_program(const ProgramRun& run) {
    return find_program(run.program, run.folder).error();
}

}  // namespace larder::internal

#else

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <system_error>

#ifdef __linux__
#include <sys/syscall.h>
#endif

namespace larder::internal {
namespace {

Error cannot_start(int number) {
    // The program itself was just found, so what is absent is the interpreter that it names.
    const std::string cause = number == ENOENT    ? "the interpreter in its #! line is missing"
                              : number == ENOEXEC ? "it is neither a program nor a script with a #! line"
                                                  : std::generic_category().message(number);
    return {ErrorCode::io, "cannot start it: " + cause};
}

bool is_regular_file(const std::string& path) {
    const Result<FileStatus> status = file_status(path);
    return status && status->kind == FileKind::regular;
}

/// Its reading end never blocks, and no program inherits either end unless it is given it.
class Pipe {
public:
    Pipe() {
#ifdef __APPLE__
        if (::pipe(ends_.data()) != 0) return;
        for (const int end : ends_) ::fcntl(end, F_SETFD, FD_CLOEXEC);
#else
        if (::pipe2(ends_.data(), O_CLOEXEC) != 0) return;
#endif
        ::fcntl(ends_[0], F_SETFL, O_NONBLOCK);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close_writer();
        if (is_open()) ::close(ends_[0]);
    }

    bool is_open() const { return ends_[0] >= 0; }
    int reader() const { return ends_[0]; }
    int writer() const { return ends_[1]; }
    void close_writer() {
        if (ends_[1] >= 0) ::close(std::exchange(ends_[1], -1));
    }

private:
    std::array<int, 2> ends_{-1, -1};
};

/// Runs between fork and exec, where nothing may allocate or lock. A failure's `errno` is written to `failures`.
[[noreturn]] void become_program(const ProgramRun& run, char* const* arguments, pid_t group, int output, int failures) {
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    const int input = ::open("/dev/null", O_RDONLY);
    if (::setpgid(0, group) == 0 && input >= 0 && ::dup2(output, STDOUT_FILENO) >= 0 &&
        ::dup2(output, STDERR_FILENO) >= 0 && ::dup2(input, STDIN_FILENO) >= 0 && ::chdir(run.folder.c_str()) == 0) {
        ::execv(run.program.c_str(), arguments);
    }
    const int number = errno;
    ::_exit(::write(failures, &number, sizeof number) < 0 ? 126 : 127);
}

/// Runs after fork, for good. The lifeline closes when the parent dies, however that happens.
[[noreturn]] void become_guard(int lifeline, long descriptors) {
    if (::setpgid(0, 0) != 0 || ::dup2(lifeline, STDIN_FILENO) < 0) ::_exit(1);
    // It must hold none of the parent's locks or pipes, and run none of its signal handlers.
    sigset_t all;
    sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
#if defined(SYS_close_range) && !defined(__ANDROID__)
    if (::syscall(SYS_close_range, 1U, ~0U, 0U) == 0) descriptors = 0;
#endif
    for (int descriptor = 1; descriptor < descriptors; ++descriptor) ::close(descriptor);
    for (pollfd watched{STDIN_FILENO, POLLIN, 0}; ::poll(&watched, 1, -1) < 0 && errno == EINTR;) {
    }
    ::kill(0, SIGKILL);
    ::_exit(0);
}

/// The child's status, or -1 if this process has given up its children's statuses.
int reap(pid_t child) {
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return -1;
    }
    return status;
}

/// A process group that holds a program and all that it starts. A guard process leads it, and kills it if we die.
class ProcessGroup {
public:
    ProcessGroup() {
        constexpr long most_descriptors = 65'536;
        const long limit = ::sysconf(_SC_OPEN_MAX);
        guard_ = lifeline_.is_open() ? ::fork() : -1;
        if (guard_ == 0)
            become_guard(lifeline_.reader(), limit > 0 ? std::min(limit, most_descriptors) : most_descriptors);
        if (guard_ > 0) ::setpgid(guard_, guard_);
    }
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ~ProcessGroup() {
        if (guard_ <= 0) return;
        ::kill(-guard_, SIGKILL);
        // The program may have left the group, or not yet have joined it.
        if (program_ > 0 && ::kill(program_, SIGKILL) == 0) reap(program_);
        reap(guard_);
    }

    /// False, with `errno` set, if there is no room for a process.
    bool start(const ProgramRun& run, char* const* arguments, int output, int failures) {
        program_ = guard_ > 0 ? ::fork() : -1;
        if (program_ == 0) become_program(run, arguments, guard_, output, failures);
        return program_ > 0;
    }

    /// As `reap`, but nothing while the program runs.
    std::optional<int> program_status() {
        int status = 0;
        const pid_t ended = ::waitpid(program_, &status, WNOHANG);
        if (ended == 0) return {};
        program_ = -1;
        return ended < 0 ? -1 : status;
    }

private:
    Pipe lifeline_;
    pid_t guard_ = -1;
    pid_t program_ = -1;
};

/// Passes on what is waiting in the pipe, and tells whether more may come.
bool pass_output(const Pipe& output, const ProgramRun& run) {
    std::vector<char> room(std::size_t{64} << 10U);
    const ssize_t count = ::read(output.reader(), room.data(), room.size());
    if (count > 0) run.on_output({room.data(), static_cast<std::size_t>(count)});
    return count != 0;
}

}  // namespace

Result<std::string> find_program(const std::string& name, const std::string& folder) {
    if (name.find_first_of("/\\") != std::string::npos) {
        std::string path = name.starts_with('/') ? name : join_path(folder, name);
        if (!is_regular_file(path)) std::ranges::replace(path, '\\', '/');
        if (!is_regular_file(path)) return Error{ErrorCode::not_found, "there is no such file as " + path};
        if (::access(path.c_str(), X_OK) != 0) return Error{ErrorCode::io, path + " is not marked as executable"};
        return path;
    }
    const char* search = std::getenv("PATH");
    for (std::string_view rest = search != nullptr ? search : "/usr/bin:/bin"; !rest.empty();) {
        const std::string_view entry = rest.substr(0, rest.find(':'));
        rest.remove_prefix(std::min(rest.size(), entry.size() + 1));
        std::string path = join_path(entry, name);
        if (entry.starts_with('/') && is_regular_file(path) && ::access(path.c_str(), X_OK) == 0) return path;
    }
    return Error{ErrorCode::not_found, "it is not on the PATH"};
}

Result<ProgramEnd> run_program(const ProgramRun& run) {
    std::vector<char*> arguments;
    arguments.reserve(run.arguments.size() + 1);
    for (const std::string& argument : run.arguments) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    ProcessGroup group;
    Pipe output;
    Pipe failures;
    if (!output.is_open() || !failures.is_open() ||
        !group.start(run, arguments.data(), output.writer(), failures.writer())) {
        return cannot_start(errno);
    }
    output.close_writer();
    failures.close_writer();

    std::optional<int> ended;
    for (bool open = true; !ended; ended = group.program_status()) {
        if (run.should_stop()) return ProgramEnd{ProgramEnd::Way::stopped};
        // The output closes a moment before the program ends, so from then on the wait is short.
        pollfd watched{open ? output.reader() : -1, POLLIN, 0};
        if (::poll(&watched, 1, open ? 20 : 1) > 0) open = pass_output(output, run);
    }
    const int status = *ended;
    pass_output(output, run);
    if (int number = 0; ::read(failures.reader(), &number, sizeof number) == sizeof number) return cannot_start(number);
    if (status == -1) return Error{ErrorCode::io, "cannot learn how it ended, since this process ignores SIGCHLD"};
    if (WIFSIGNALED(status)) return ProgramEnd{ProgramEnd::Way::crashed, static_cast<std::uint32_t>(WTERMSIG(status))};
    return ProgramEnd{ProgramEnd::Way::exited, static_cast<std::uint32_t>(WEXITSTATUS(status))};
}

}  // namespace larder::internal

#endif
