#pragma once

#include "live/segment_format.hpp"
#include "live/state.hpp"
#include "site/release_catalog.hpp"

#include <atomic>
#include <optional>
#include <vector>

namespace larder::internal::live {

/// One release: what exists in it, and which of that the shipped pack holds. Any thread, but for what is marked.
struct Release {
    static constexpr std::uint32_t not_shipped = 0xffff'ffff;

    explicit Release(site::ReleaseCatalog form_at_hand) : form(std::move(form_at_hand)) {}

    const pack::Catalog& catalog() const noexcept { return form.catalog(); }
    std::uint32_t asset_count() const noexcept { return static_cast<std::uint32_t>(catalog().assets().size()); }
    pack::AssetRecord asset(std::uint32_t number) const noexcept { return catalog().assets()[number]; }
    AssetKey key(std::uint32_t number) const noexcept { return AssetKey::of(asset(number)); }

    const site::ReleaseCatalog form;
    bool is_shipped = false;
    /// For each asset, the number of one with the same bytes that the shipped pack holds.
    std::vector<std::uint32_t> in_shipped;
    /// For each bundle, the number of the shipped one of that name, if the pack holds it.
    std::vector<std::uint32_t> shipped_bundle;
    std::atomic<std::uint64_t> sequence{0};

    // For steps.

    const site::Digest& id() {
        if (!known_id) known_id = form.id();
        return *known_id;
    }
    void set_stamp(const Stamp& newer) {
        stamp = newer;
        known_id = newer.release.id;
        sequence = newer.release.sequence;
    }
    /// The form that says most about where chunks lie on the site.
    const site::ReleaseCatalog& best_form() const noexcept { return site_form ? *site_form : form; }

    std::optional<Stamp> stamp;
    std::optional<site::Digest> known_id;
    std::optional<site::ReleaseCatalog> site_form;
};

}  // namespace larder::internal::live
