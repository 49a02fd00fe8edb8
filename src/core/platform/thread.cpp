#include "core/platform/thread.hpp"

#include "core/platform/process.hpp"

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#endif

#ifdef __EMSCRIPTEN__
#include <emscripten/threading.h>
#endif

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

namespace larder::internal {

struct ThreadLaunch {
    const char* name = nullptr;
    Thread::Body body;
    StopSource stop;
    std::atomic<bool> claimed{false};  ///< By the thread as it begins, or by an owner who gives up on it.
};

namespace {

// The default is as little as 64 KiB on some systems, and loaders are written as if for the main thread.
constexpr std::size_t least_stack = std::size_t{2} << 20U;

void run_launch(void* argument) noexcept {
    auto* launch = static_cast<ThreadLaunch*>(argument);
    if (launch->claimed.exchange(true)) {
        delete launch;
        return;
    }
    name_this_thread(launch->name);
    launch->body(launch->stop.get_token());
}

#ifdef _WIN32

using NativeThread = HANDLE;

unsigned __stdcall enter_thread(void* launch) {
    run_launch(launch);
    return 0;
}

// Zero, or an errno value.
int start_native(NativeThread& thread, ThreadLaunch& launch) {
    thread = reinterpret_cast<HANDLE>(
        ::_beginthreadex(nullptr, least_stack, &enter_thread, &launch, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    return thread != nullptr ? 0 : EAGAIN;
}

void join_native(NativeThread thread, std::unique_ptr<ThreadLaunch> /*launch*/) {
    ::WaitForSingleObject(thread, INFINITE);
    ::CloseHandle(thread);
}

#else

using NativeThread = pthread_t;

void* enter_thread(void* launch) {
    run_launch(launch);
    return nullptr;
}

int create_pthread(NativeThread& thread, ThreadLaunch& launch) {
    pthread_attr_t attributes;
    if (const int failure = ::pthread_attr_init(&attributes); failure != 0) return failure;
    std::size_t stack = 0;
    ::pthread_attr_getstacksize(&attributes, &stack);
    if (stack < least_stack) ::pthread_attr_setstacksize(&attributes, least_stack);
    const int failure = ::pthread_create(&thread, &attributes, &enter_thread, &launch);
    ::pthread_attr_destroy(&attributes);
    return failure;
}

// Zero, or an errno value.
int start_native(NativeThread& thread, ThreadLaunch& launch) {
#ifdef __EMSCRIPTEN__
    return create_pthread(thread, launch);
#else
    // A stack must not take the last of a limited address space, or the work itself would run out of memory.
    constexpr std::size_t room_to_work = std::size_t{16} << 20U;
    void* room = ::mmap(nullptr, room_to_work, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (room == MAP_FAILED) return ENOMEM;
    const int failure = create_pthread(thread, launch);
    ::munmap(room, room_to_work);
    return failure;
#endif
}

void join_native(NativeThread thread, [[maybe_unused]] std::unique_ptr<ThreadLaunch> launch) {
#ifdef __EMSCRIPTEN__
    // A browser may begin a thread only once its maker returns to the event loop, so a wait for that would never end.
    ThreadLaunch* const shared = launch.release();
    if (!shared->claimed.exchange(true)) {
        ::pthread_detach(thread);
        return;
    }
    launch.reset(shared);
#endif
    ::pthread_join(thread, nullptr);
}

#endif

}  // namespace

bool can_have_threads() noexcept {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    return false;
#else
    return true;
#endif
}

bool is_page_thread() noexcept {
#ifdef __EMSCRIPTEN__
    return emscripten_is_main_runtime_thread();
#else
    return false;
#endif
}

bool is_only_thread() noexcept {
#if defined(__linux__) && !defined(__EMSCRIPTEN__)
    // The folder has an entry for each thread, and so two links more than there are threads.
    struct stat threads{};
    return ::stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
#else
    return !can_have_threads();
#endif
}

unsigned core_count() noexcept {
    return std::max(1U, std::thread::hardware_concurrency());
}

bool sleep_unless_stopped(const StopToken& stop, std::chrono::nanoseconds time) {
#if LARDER_STD_STOP_TOKEN && defined(__MINGW32__) && defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 13
    // This standard library can hang in the destructor of a callback that has just woken its owner.
    using Clock = std::chrono::steady_clock;
    for (const Clock::time_point start = Clock::now(); !stop.stop_requested();) {
        const std::chrono::nanoseconds left = time - (Clock::now() - start);
        if (left <= left.zero()) return true;
        std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(left, std::chrono::milliseconds{20}));
    }
    return false;
#else
    std::mutex mutex;
    std::condition_variable stopped;
    const auto wake = [&] {
        const std::lock_guard lock{mutex};
        stopped.notify_one();
    };
    const StopCallback<decltype(wake)> on_stop{stop, wake};
    std::unique_lock lock{mutex};
    return !stopped.wait_for(lock, time, [&] { return stop.stop_requested(); });
#endif
}

struct Thread::Running {
    std::unique_ptr<ThreadLaunch> launch = std::make_unique<ThreadLaunch>();
    NativeThread native{};
};

Result<Thread> Thread::start(const char* name, Body body) {
    auto running = std::make_unique<Running>();
    running->launch->name = name;
    running->launch->body = std::move(body);
    if (const int failure = start_native(running->native, *running->launch); failure != 0) {
        return Error{ErrorCode::limit_exceeded, "cannot start a thread: " + std::generic_category().message(failure)};
    }
    Thread thread;
    thread.running_ = std::move(running);
    return thread;
}

Thread::Thread() noexcept = default;
Thread::Thread(Thread&& other) noexcept = default;

Thread& Thread::operator=(Thread other) noexcept {
    running_.swap(other.running_);
    return *this;
}

Thread::~Thread() {
    if (!running_) return;
    running_->launch->stop.request_stop();
    join_native(running_->native, std::move(running_->launch));
}

}  // namespace larder::internal
