#pragma once

#include "content/cook/staged.hpp"
#include "content/walk.hpp"

#include <functional>
#include <span>

namespace larder::internal::cook {

struct StagingOptions {
    Parallelism threads{};
    Check check = Check::head;
    Cancelled cancelled{};
    /// As `CookOptions::on_progress`.
    std::function<void(std::uint64_t done, std::uint64_t total)> on_progress{};
};

/// Takes a whole listing through the stage, in two rounds: before the bundles are planned, and after.
class Staging {
public:
    Staging(Stage& stage, StagingOptions options) : stage_(stage), options_(std::move(options)) {}

    Stage& stage() noexcept { return stage_; }

    /// Gives each file its recipe, does the cooking and scanning that edges and addresses depend on, and adds the
    /// parts. A file that cannot be cooked keeps its failure, since the plan may leave it out.
    void prepare(const ContentConfig& config, const Recipes& recipes, Listing& listing);

    enum class OnFailure : std::uint8_t { stop, go_on };

    /// Cooks those of `files` that are still to be cooked. Gives the failure of the first that has one.
    Result<void> cook_rest(std::span<const ContentFile* const> files, OnFailure on_failure);

private:
    void cook_each(std::span<const ContentFile* const> files, OnFailure on_failure);

    Stage& stage_;
    StagingOptions options_;
};

/// The warnings of the file's cooker. Its parts have none.
std::vector<Error> cooking_warnings(const Outcome& outcome, const ContentFile& file);

}  // namespace larder::internal::cook
