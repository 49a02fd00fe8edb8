#pragma once

#include "content/cook/staging.hpp"
#include "content/walk.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace larder::internal {

struct BaseAsset {
    std::shared_ptr<Source> source;
    std::string address;
    std::uint64_t size = 0;
    std::vector<std::string> labels;  ///< Sorted.
    bool cooked = false;
    bool part = false;
    mutable std::atomic<std::uint64_t> digest{0};  ///< Zero until its bytes have been read.

    /// Whether it has these bytes, by their `digest_of_file`, and these edges. False if it cannot be read. Blocks.
    bool equals(std::uint64_t other_size, std::uint64_t other_digest, std::string_view format,
                std::vector<Edge> edges) const;
};

/// What a game sees of the sources that some content is a mod of. Immutable.
class Base {
public:
    /// `sources` come lowest first. Blocks.
    static Result<Base> list(std::span<const std::shared_ptr<Source>> sources);

    bool holds(std::string_view address) const;

    /// A warning if all `files` lie in one folder that the base lacks, and one would replace a file of the base without
    /// it.
    std::optional<Error> check_top_folder(std::span<const ContentFile> files) const;

    /// Joins the base's assets to a staged listing, less those that its `larder.remove` removes, and warns of mistakes
    /// in such lists. Cooks the files that have to be compared; `staging` is null if nothing is cooked. Blocks.
    void lay_under(Listing& listing, const ContentConfig& config, cook::Staging* staging) const;

private:
    std::vector<std::shared_ptr<const BaseAsset>> assets_;  ///< Sorted by address.
    bool given_ = false;
};

/// Whether a `larder.remove` takes the address, or the file that it is a part of.
bool is_removed(const GlobSet& removed, std::string_view address);

}  // namespace larder::internal
