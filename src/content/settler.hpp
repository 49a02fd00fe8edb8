#pragma once

#include "content/survey.hpp"

#include <string>
#include <vector>

namespace larder::internal {

/// Tells saved files from those that are still being written. A change counts once two listings in a row agree on
/// it, each file on its own, so a log that never rests holds nothing else back.
class Settler {
public:
    /// Listings are sorted by address.
    explicit Settler(std::vector<ContentFile> first) : settled_(first), previous_(std::move(first)) {}

    /// Takes the next listing, and gives the addresses whose addition, change or removal now counts.
    std::vector<std::string> observe(std::vector<ContentFile> listing);

    const std::vector<ContentFile>& settled() const noexcept { return settled_; }

private:
    std::vector<ContentFile> settled_;
    std::vector<ContentFile> previous_;
};

}  // namespace larder::internal
