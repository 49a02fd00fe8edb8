#pragma once

#include <larder/live.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace demo {

/// Keeps the game up to date with its site, and downloads the levels that it was shipped without. With no `Live` it has
/// nothing to do, and every level is here.
class Updater {
public:
    Updater() = default;
    explicit Updater(std::shared_ptr<larder::Live> live) : live_(std::move(live)) {}

    /// Call in each frame. It asks the site now and then, and downloads any newer release in the background.
    void step();

    /// Switches to a release that has been downloaded. False if there is none.
    bool activate();

    /// Downloads whatever of a bundle is not here. Loads would fetch the scene by themselves, but not its music.
    void fetch_level(const std::string& bundle);

    /// False while the level is on its way.
    larder::Result<bool> has_level() const;

    /// The download to show the player, if there is one.
    std::optional<larder::DownloadProgress> progress() const;

    /// Empty with no `Live`.
    std::optional<larder::LiveStatus> status() const { return live_ ? std::optional{live_->status()} : std::nullopt; }

private:
    using Clock = std::chrono::steady_clock;

    std::shared_ptr<larder::Live> live_;
    larder::Update update_;
    Clock::time_point next_check_;
    std::optional<larder::Download> level_;
};

}  // namespace demo
