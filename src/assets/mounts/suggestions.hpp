#pragma once

#include "assets/mounts/setup.hpp"
#include "core/suggest.hpp"

#include <atomic>
#include <mutex>
#include <optional>

namespace larder::internal::assets {

/// An index of every mounted address, for "did you mean". It is made when first asked, and again after files have
/// changed. Any thread.
class Suggestions {
public:
    /// Files or mounts may have come or gone. Never blocks.
    void note_change() noexcept { ++changes_; }
    std::uint64_t changes() const noexcept { return changes_; }

    /// The reason to give for a miss that came after that many `changes`. While the index is being made, each call
    /// does a little of that and gives nothing; the first lists the sources. May block.
    std::optional<std::string> try_explain(const Setup& setup, std::string_view address, std::uint64_t changes);

private:
    std::atomic<std::uint64_t> changes_{0};
    std::mutex mutex_;
    std::optional<AddressSuggester> index_;
    std::uint64_t changes_in_index_ = 0;
};

}  // namespace larder::internal::assets
