#pragma once

#include "assets/record.hpp"

#include <optional>

// The graph's edges. A link holds one count on its target.
namespace larder::internal::assets {

/// Puts the link into the owner's chain at `place`.
Link& add_link(Record& owner, Link*& place, Record& target, Link::Role role);

/// Takes the link at `place` out of its owner's chain, and gives its target, which may now be unused.
Record& remove_link(Link*& place) noexcept;

/// The error that shows the whole cycle, if `owner` needing `target` would close one. It searches from both ends in
/// step, so it costs about twice the smaller side. With `through_ready` off, it follows only pending assets.
std::optional<Error> find_cycle(const Record& owner, const Record& target, bool through_ready);

}  // namespace larder::internal::assets
