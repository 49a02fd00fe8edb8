#pragma once

#include "content/cook/stage.hpp"
#include "content/survey.hpp"

#include <string_view>

namespace larder::internal::cook {

/// What the stage does with one `ContentFile`. A part is a `ContentFile` of its own, with its source's path and status.
struct Staged {
    RecipePtr recipe{};  ///< Null if the file is only scanned.

    /// Set from the start unless the recipe is bytes-only, since edges and addresses then depend on it.
    OutcomePtr cooked{};
    std::string part{};

    OutcomePtr scanned{};  ///< By the scanners that take a context, if any wants the file.

    std::string entry_path{};  ///< The cache entry that holds the product. Only the builder sets and reads it.

    /// Null until the file has been cooked with success.
    const Product* product() const { return cooked ? cooked->yield.find(part) : nullptr; }

    /// The same, but null under a bytes-only recipe, so that nothing depends on whether a folder has loaded the file.
    const Product* early_product() const { return recipe && !recipe->is_bytes_only() ? product() : nullptr; }
};

inline bool is_cooked(const ContentFile& file) {
    return file.staged && file.staged->recipe;
}

inline bool is_part(const ContentFile& file) {
    return file.staged && !file.staged->part.empty();
}

/// For a part, the file that it comes from.
inline SourceFile source_of(const ContentFile& file) {
    const std::size_t suffix = is_part(file) ? file.staged->part.size() + 1 : 0;
    return {std::string_view{file.address}.substr(0, file.address.size() - suffix), file.path};
}

}  // namespace larder::internal::cook
