#pragma once

#include "inspect/listener.hpp"

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace larder::internal::cli {

/// Standard output or standard error.
struct Channel {
    std::ostream& stream;
    bool terminal = false;
    bool colour = false;
};

enum class Style { bold, dim, red, green, yellow };

/// Where a command speaks. Any thread may warn and fail; results are printed by one thread.
class Console final : public inspect::Listener {
public:
    Console(Channel out, Channel err) : out_(out), err_(err) {}

    std::ostream& out() const { return out_.stream; }

    /// A line of results. What came from a file or a user goes through `printable` or `styled` first.
    template <class... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) const {
        out() << fmt::format(format, std::forward<Values>(values)...) << '\n';
    }

    /// `text` made printable, and coloured if standard output takes colour.
    std::string styled(Style style, std::string_view text) const;

    /// Prints to standard error, unless the same was said before.
    void warn(const Error& warning) override;
    /// The same, and the command will exit with status 1.
    void fail(const Error& error) override;

    /// All that has been said. Call them while no other thread is speaking.
    const std::vector<Error>& warnings() const { return warnings_; }
    const std::vector<Error>& errors() const { return errors_; }

private:
    friend class ProgressBar;

    std::unique_ptr<inspect::Progress> follow(std::string step, std::uint64_t total,
                                              inspect::Progress::Unit unit) override;
    void say(std::string_view label, Style style, const Error& what, std::vector<Error>& record);
    void erase_bar();

    Channel out_;
    Channel err_;
    std::mutex mutex_;
    std::unordered_set<std::string> said_;
    std::vector<Error> warnings_;
    std::vector<Error> errors_;
    bool bar_shown_ = false;
};

/// A bar on standard error, if that is a terminal, for as long as it lives. Any thread may move it.
class ProgressBar final : public inspect::Progress {
public:
    ProgressBar(Console& console, std::string label, std::uint64_t total = 0, Unit unit = Unit::bytes);
    ~ProgressBar() override;

    void advance(std::uint64_t amount) override;
    void set(std::uint64_t done, std::uint64_t total) override;

    /// Shown from the next move on, unless it is zero.
    void set_speed(std::uint64_t bytes_per_second) { speed_ = bytes_per_second; }

private:
    void draw();

    Console& console_;
    std::string label_;
    Unit unit_;
    std::uint64_t done_ = 0;
    std::uint64_t total_;
    std::atomic<std::uint64_t> speed_ = 0;
    std::chrono::steady_clock::time_point next_draw_;
};

/// Such as "1 asset" or "4,056 assets".
std::string counted(std::uint64_t count, std::string_view noun);

/// Such as "a, b and 3 more", printable.
std::string listed(std::span<const std::string> names, std::size_t most = 8);

}  // namespace larder::internal::cli
