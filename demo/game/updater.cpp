#include "updater.hpp"

#include <cstdio>

namespace demo {

using namespace std::chrono_literals;
using larder::DownloadState;

namespace {

void announce(const std::string& news, const larder::DownloadProgress& download) {
    std::printf("%s: %ju bytes of content\n", news.c_str(), std::uintmax_t{download.total_bytes});
    std::fflush(stdout);
}

}  // namespace

void Updater::step() {
    if (!live_) return;
    live_->poll(1ms);  // For a browser. Elsewhere a thread does the work.
    if (level_ && level_->ready()) {
        const larder::DownloadProgress level = std::exchange(level_, std::nullopt)->progress();
        if (level.total_bytes > 0) announce("Downloaded the level " + level.name, level);
    }
    // A check that fails is only tried again: the game plays as well offline. A real game would ask far less often.
    const DownloadState state = update_.state();
    const bool idle = state != DownloadState::checking && state != DownloadState::downloading && !update_.ready();
    if (!idle || Clock::now() < next_check_) return;
    next_check_ = Clock::now() + 5s;
    update_ = live_->check();
    update_.start();
}

bool Updater::activate() {
    if (!update_.ready()) return false;
    const larder::DownloadProgress update = std::exchange(update_, {}).progress();
    if (!live_->activate()) return false;
    announce("Patched to release " + std::to_string(update.release), update);
    return true;
}

void Updater::fetch_level(const std::string& bundle) {
    if (!live_) return;
    level_ = live_->check({.bundles = {bundle}});
    level_->start();
}

larder::Result<bool> Updater::has_level() const {
    if (!level_) return true;
    const larder::DownloadProgress level = level_->progress();
    return level.error ? *level.error : larder::Result<bool>{false};
}

std::optional<larder::DownloadProgress> Updater::progress() const {
    for (const larder::Download& download : {level_.value_or(larder::Download{}), update_}) {
        if (download.state() == DownloadState::downloading) return download.progress();
    }
    return std::nullopt;
}

}  // namespace demo
