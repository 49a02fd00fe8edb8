#pragma once

#include "content/config.hpp"
#include "content/cook/hash.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::cook {

/// A `[[cook]]` table that has been checked against its cooker.
struct Recipe {
    Table table;
    std::string name;              ///< Of the cooker, or of the command's program.
    std::string place;             ///< Such as "larder.toml line 3".
    std::optional<Cooker> cooker;  ///< With the table's values in its `settings`. Unset for a command.
    Hash identity;                 ///< Of all that it says about the products, and of the platform.

    bool is_bytes_only() const { return !cooker || cooker->bytes_only; }

    /// `cause` as the failure of the file `address`.
    Error failure(std::string_view address, const Error& cause) const;
};
using RecipePtr = std::shared_ptr<const Recipe>;

/// A config's tables, as they apply to one platform.
struct Recipes {
    /// One for each table. Nothing if it is for other platforms, and null for `with = "none"`.
    std::vector<std::optional<RecipePtr>> of_table;
    std::vector<Error> warnings;

    /// Fails, with the line, on an unknown cooker, a wrong setting, or a command that is not allowed.
    static Result<Recipes> from(const ContentConfig& config, const CookOptions& options);
};

/// Fails with `invalid_argument` if a cooker lacks a name or a function.
Result<void> check_cookers(const std::vector<Cooker>& cookers);

}  // namespace larder::internal::cook
