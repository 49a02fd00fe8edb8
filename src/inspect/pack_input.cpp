#include <larder/pack.hpp>

#include "content/advice.hpp"
#include "content/config.hpp"
#include "core/address_parts.hpp"
#include "core/removal_list.hpp"
#include "core/text.hpp"
#include "inspect/input.hpp"
#include "inspect/inventory.hpp"
#include "pack/location.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace larder::internal::inspect {
namespace {

class PackInput final : public Input {
public:
    using Input::Input;

    void verify(std::span<const AssetInfo> /*assets*/) override {
        const auto bar = listener().begin("Verifying");
        const auto progress = [&](std::uint64_t done, std::uint64_t total) { bar->set(done, total); };
        const Result<VerifyReport> report = verify_pack(folder(), {.on_progress = progress});
        if (!listener().check(report)) return;
        for (const Error& damage : report->damage) listener().fail(damage);
    }

    std::vector<std::string> absent_bundles() override {
        std::vector<std::string> absent;
        const auto location = pack::PackLocation::find(folder(), {.access = PackAccess::ranged});
        for (BundleInfo& bundle : source()->bundles()) {
            if (!bundle.on_demand || !location) continue;
            const auto file = location->open(bundle.file);
            if (!file && file.error().code() == ErrorCode::not_found) absent.push_back(std::move(bundle.name));
        }
        std::ranges::sort(absent);
        return absent;
    }

    std::vector<std::string> base_addresses() override {
        const Result<pack::Catalog> catalog = pack::read_catalog_at(folder());
        std::vector<std::string> addresses = catalog ? catalog->base_addresses() : std::vector<std::string>{};
        std::ranges::sort(addresses);
        return addresses;
    }

    Result<std::uint64_t> fingerprint(const AssetInfo& asset) override { return asset.version; }

    /// A pack does not keep its config. What nothing asked for is in the default bundle, out of the others' reach.
    std::vector<UnusedAsset> unused(const Inventory& inventory) override {
        // What replaces a base's file is in the default bundle too, and cannot be told apart.
        const bool has_removals = inventory.find_bundle(removals_file_name).has_value();
        if (inventory.bundles.size() <= (has_removals ? 2U : 1U) || !base_addresses().empty()) return {};
        const std::vector<std::vector<Arc>> references = inventory.references();
        std::vector<bool> used(inventory.assets.size());
        std::vector<std::size_t> to_follow;
        const auto use = [&](std::size_t asset) {
            if (!used[asset]) to_follow.push_back(asset);
            used[asset] = true;
        };
        for (std::size_t asset = 0; asset < used.size(); ++asset) {
            const AssetInfo& info = inventory.assets[asset];
            if (info.bundle != default_bundle_name || !info.labels.empty()) use(asset);
        }
        while (!to_follow.empty()) {
            const std::size_t asset = to_follow.back();
            to_follow.pop_back();
            for (const Arc& arc : references[asset]) use(arc.asset);
        }
        std::vector<UnusedAsset> found;
        for (std::size_t asset = 0; asset < used.size(); ++asset) {
            if (!used[asset]) found.push_back({inventory.assets[asset].address, inventory.assets[asset].size});
        }
        return found;
    }

    /// Nor does it keep what was scanned. A format was read if any file of it has an edge.
    std::vector<UnreadFormat> unread(const Inventory& inventory) override {
        std::map<std::string, std::size_t> counts;
        std::set<std::string> read;
        for (std::size_t asset = 0; asset < inventory.assets.size(); ++asset) {
            const std::string& address = inventory.assets[asset].address;
            if (!may_hold_unread_references(address) || is_removal_list(address)) continue;
            const std::string extension = ascii_lower(extension_of(address));
            ++counts[extension];
            if (!inventory.edges[asset].empty()) read.insert(extension);
        }
        std::vector<UnreadFormat> formats;
        for (const auto& [extension, files] : counts) {
            if (!read.contains(extension)) formats.push_back({extension, files});
        }
        std::ranges::stable_sort(formats, std::greater{}, &UnreadFormat::files);
        return formats;
    }
};

}  // namespace

Result<std::unique_ptr<Input>> open_pack_input(const std::string& folder, Listener& listener) {
    // Ranged reads keep memory small, and turn a file that shrinks under the command into an error.
    Result<std::shared_ptr<Source>> source = open_pack(folder, {.access = PackAccess::ranged});
    if (!source) return source.error();
    return std::make_unique<PackInput>(InputKind::pack, folder, *std::move(source), listener);
}

}  // namespace larder::internal::inspect
