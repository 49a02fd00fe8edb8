#pragma once

#include "unity/lookup.hpp"

#include <functional>
#include <string>
#include <vector>

namespace larder::internal::unity {

/// Takes a file. Its name is relative, and comes from a bundle, so it cannot be trusted.
using TakeFile = std::function<void(const std::string& name, ByteSpan contents)>;

/// The objects that make up what an address names: for an asset, also what it alone brings into its bundle.
std::vector<Object> objects_of(const Found& found);

/// Gives a TextAsset as it is. Gives any other object as JSON with its payloads beside it, or without a type tree as
/// it is serialized.
void extract_object(Build& build, std::size_t index, const std::shared_ptr<const Bundle>& bundle, Object object,
                    const TakeFile& take);

}  // namespace larder::internal::unity
