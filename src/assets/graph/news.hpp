#pragma once

#include "assets/graph/record_store.hpp"

#include <string>
#include <variant>
#include <vector>

// A layer never calls one above it. It leaves one of these values, and `Core` passes it on when the slice is over.
namespace larder::internal::assets {
namespace news {

/// A pending record has no count left.
struct Unwanted {
    RecordRef record;
};

/// A pending record is still wanted, but lost a handle or a dependant that its priority may have come from.
struct LessWanted {
    RecordRef record;
};

/// A load has succeeded, failed or been cancelled.
struct Ended {
    RecordRef record;
    bool outdated = false;             ///< Something that it was made from has changed since.
    bool need_did_not_reload = false;  ///< It failed only because the reload of one of its needs did.
};

/// A reload needs this record, whose own last reload failed before the latest changes.
struct WorthRetrying {
    RecordRef record;
};

/// A load that began before the latest `reload_changed` has made this asset, or seen this file.
struct FromOldMounts {
    RecordRef record;
};

struct LogLine {
    LogLevel level = LogLevel::error;
    std::string text;
};

}  // namespace news

using News = std::variant<news::Unwanted, news::LessWanted, news::Ended, news::WorthRetrying, news::FromOldMounts,
                          news::LogLine, AssetEvent>;

class NewsQueue {
public:
    bool empty() const noexcept { return items_.empty(); }

    template <class Item>
    void push(Item item) {
        items_.emplace_back(std::move(item));
    }

    /// Until the game listens for events, nobody need make one.
    bool wants_events() const noexcept { return wants_events_; }
    void set_wants_events(bool wanted) noexcept { wants_events_ = wanted; }

    /// Gives each item to `take` in order, with those that it pushes.
    template <class Take>
    void drain(Take take) {
        // NOLINTNEXTLINE(modernize-loop-convert): the vector grows meanwhile
        for (std::size_t next = 0; next < items_.size(); ++next) {
            News item = std::move(items_[next]);
            std::visit(take, item);
        }
        items_.clear();
    }

private:
    std::vector<News> items_;
    bool wants_events_ = false;
};

}  // namespace larder::internal::assets
