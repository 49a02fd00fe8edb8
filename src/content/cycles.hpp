#pragma once

#include "content/content.hpp"

#include <optional>
#include <span>

namespace larder::internal {

/// The first cycle of needs that can be reached from `starts`, shown whole. `graph` has an entry for each of `files`.
std::optional<Error> find_need_cycle(std::span<const ContentFile> files, std::span<const Connections> graph,
                                     const FileNumbers& starts);

}  // namespace larder::internal
