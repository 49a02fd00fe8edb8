#include "cli/console.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace larder::internal::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::string paint(const Channel& channel, Style style, std::string_view text) {
    constexpr std::array codes = {"1", "2", "31", "32", "33"};
    if (!channel.colour) return std::string{text};
    return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
}

std::string with_commas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

}  // namespace

std::string Console::styled(Style style, std::string_view text) const {
    return paint(out_, style, printable(text));
}

void Console::warn(const Error& warning) {
    say("warning:", Style::yellow, warning, warnings_);
}

void Console::fail(const Error& error) {
    say("error:", Style::red, error, errors_);
}

std::unique_ptr<inspect::Progress> Console::follow(std::string step, std::uint64_t total,
                                                   inspect::Progress::Unit unit) {
    return std::make_unique<ProgressBar>(*this, std::move(step), total, unit);
}

void Console::say(std::string_view label, Style style, const Error& what, std::vector<Error>& record) {
    const std::string line = fmt::format("{} {}\n", paint(err_, style, label), printable(what.message()));
    const std::lock_guard lock{mutex_};
    if (!said_.insert(line).second) return;
    record.push_back(what);
    erase_bar();
    err_.stream << line << std::flush;
}

void Console::erase_bar() {
    if (std::exchange(bar_shown_, false)) err_.stream << erase_line << std::flush;
}

ProgressBar::ProgressBar(Console& console, std::string label, std::uint64_t total, Unit unit)
    : console_(console), label_(std::move(label)), unit_(unit), total_(total) {
    advance(0);
}

ProgressBar::~ProgressBar() {
    const std::lock_guard lock{console_.mutex_};
    console_.erase_bar();
}

void ProgressBar::advance(std::uint64_t amount) {
    if (!console_.err_.terminal) return;
    const std::lock_guard lock{console_.mutex_};
    done_ += amount;
    draw();
}

void ProgressBar::set(std::uint64_t done, std::uint64_t total) {
    if (!console_.err_.terminal) return;
    const std::lock_guard lock{console_.mutex_};
    done_ = done;
    total_ = total;
    draw();
}

void ProgressBar::draw() {
    constexpr std::size_t width = 24;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + std::chrono::milliseconds{80};

    std::string line = label_;
    if (total_ > 0) {
        const double fraction = std::min(1.0, static_cast<double>(done_) / static_cast<double>(total_));
        const auto amount = unit_ == Unit::bytes ? format_size : with_commas;
        line +=
            fmt::format(" [{:<{}}] {:3.0f}%  {} of {}", std::string(static_cast<std::size_t>(fraction * width), '#'),
                        width, fraction * 100, amount(done_), amount(total_));
    }
    if (speed_ > 0) line += fmt::format("  {}/s", format_size(speed_));
    console_.err_.stream << fmt::format("{}{}", erase_line, line) << std::flush;
    console_.bar_shown_ = true;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> names, std::size_t most) {
    std::string list;
    for (std::size_t at = 0; at < std::min(most, names.size()); ++at) {
        list.append(at == 0 ? "" : ", ").append(printable(names[at]));
    }
    if (names.size() > most) list += fmt::format(" and {} more", with_commas(names.size() - most));
    return list;
}

}  // namespace larder::internal::cli
