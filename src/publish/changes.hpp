#pragma once

#include "publish/release.hpp"

#include <optional>
#include <unordered_map>
#include <vector>

namespace larder::internal::publishing {

/// What a patch has to give, and which old assets it may build on. It is worked out from the two catalogs alone.
class Changes {
public:
    enum class Scope : std::uint8_t { everything, what_ships };

    Changes(const OpenRelease& old, const OpenRelease& target, Scope scope = Scope::everything);

    /// Each block's outputs. Like assets lie together. Those that ship come first, and an on-demand bundle shares no
    /// block with another bundle, so that a player who lacks it can skip it.
    const std::vector<std::vector<site::Piece>>& blocks() const noexcept { return blocks_; }
    /// Of all outputs.
    std::uint64_t size() const noexcept { return size_; }

    /// The old assets that were changed or removed, in the order of the outputs, and with no two the same.
    const std::vector<std::uint32_t>& sources() const noexcept { return sources_; }

    /// The place in `sources` of what a new asset most likely was: that of its address, or else of its file name.
    std::optional<std::size_t> counterpart(std::uint32_t asset) const;

    /// Whether a player who wants the new asset can be expected to hold that source.
    bool may_build_on(std::uint32_t asset, std::size_t source) const;

private:
    void find_sources();
    std::vector<std::uint32_t> find_outputs() const;
    void cut_into_blocks(std::span<const std::uint32_t> outputs);

    const OpenRelease& old_;
    const OpenRelease& target_;
    Scope scope_;
    std::vector<std::vector<site::Piece>> blocks_;
    std::uint64_t size_ = 0;
    std::vector<std::uint32_t> sources_;
    std::unordered_map<std::string_view, std::size_t> sources_by_address_;
    std::unordered_map<std::string_view, std::size_t> sources_by_file_name_;
};

}  // namespace larder::internal::publishing
