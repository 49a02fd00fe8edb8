#pragma once

#include "live/release.hpp"
#include "live/state.hpp"

#include <algorithm>

namespace larder::internal::live {

/// Which heads to believe, and which of two releases is the newer.
class Trust {
public:
    /// With no keys nothing can be downloaded, and whatever the folder holds is taken at its word.
    Trust(std::vector<site::PublicKey> keys, std::string channel, const Release& shipped)
        : keys_(std::move(keys)),
          channel_(std::move(channel)),
          shipped_(shipped.stamp),
          shipped_hash_(shipped.catalog().header().hash) {}

    const std::string& channel() const noexcept { return channel_; }
    Stamp stamp_of(const site::Head& head) const { return {head.channel, head.signer, head.newest, shipped_hash_}; }

    /// Checks the signature, and that its key is not retired.
    Result<site::Head> read_head(std::span<const std::byte> file, const State& state) const {
        Result<site::Head> head = site::read_head(file, keys_, channel_);
        if (head && (std::ranges::find(state.retired, head->signer) != state.retired.end() ||
                     (shipped_ && rank(head->signer) < rank(shipped_->signer)))) {
            return Error{ErrorCode::untrusted, "it is signed by a key that a later one has retired"};
        }
        return head;
    }

    /// Retires the keys before `signer`, which is one of the game's. False if they were already.
    bool retire_keys_before(const site::PublicKey& signer, State& state) const {
        const std::size_t before = state.retired.size();
        for (auto key = keys_.begin(); key != keys_.end() && *key != signer; ++key) {
            if (std::ranges::find(state.retired, *key) == state.retired.end()) state.retired.push_back(*key);
        }
        return state.retired.size() > before;
    }

    /// A later key outranks any sequence, so that the spare beats a thief who has published a huge one.
    bool is_newer(const Stamp& one, const Stamp& other) const {
        return std::pair{rank(one.signer), one.release.sequence} >
               std::pair{rank(other.signer), other.release.sequence};
    }

    /// Whether a downloaded release is to be played in place of the shipped one.
    bool beats_shipped(const Stamp& stamp) const {
        if (!keys_.empty() && (stamp.channel != channel_ || rank(stamp.signer) == 0)) return false;
        // A pack with no number is as old as the download if it is the same pack as then, and otherwise newer.
        return is_numbered_like(stamp) ? is_newer(stamp, *shipped_) : stamp.shipped_hash == shipped_hash_;
    }

    /// False for a release older than one that the player has had. The same one again is taken, to mend or restore it.
    bool may_take(const Stamp& offered, const State& state, bool shipped_is_earlier) const {
        const auto is_behind = [&](const Stamp& held) {
            return !is_newer(offered, held) && (is_newer(held, offered) || held.release.id != offered.release.id);
        };
        if (is_numbered_like(offered) && is_behind(*shipped_)) return false;
        const Stamp* held = state.newest_of(channel_);
        if (held == nullptr) return true;
        const bool store_has_overtaken_it = !is_numbered_like(offered) && held->shipped_hash != shipped_hash_ &&
                                            !shipped_is_earlier && !is_newer(offered, *held);
        return !is_behind(*held) && !store_has_overtaken_it;
    }

private:
    bool is_numbered_like(const Stamp& stamp) const { return shipped_ && shipped_->channel == stamp.channel; }

    /// From one; zero for a key that the game does not have.
    std::size_t rank(const site::PublicKey& key) const {
        const auto found = std::ranges::find(keys_, key);
        return found != keys_.end() ? static_cast<std::size_t>(found - keys_.begin()) + 1 : 0;
    }

    std::vector<site::PublicKey> keys_;
    std::string channel_;
    std::optional<Stamp> shipped_;
    std::uint64_t shipped_hash_;
};

}  // namespace larder::internal::live
