#include <larder/pack.hpp>

#include "content/config.hpp"
#include "inspect/input.hpp"
#include "inspect/inventory.hpp"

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

    Result<std::uint64_t> fingerprint(const AssetInfo& asset) override { return asset.version; }

    /// A pack does not keep its config. What nothing asked for is in the default bundle, out of the others' reach.
    std::vector<UnusedAsset> unused(const Inventory& inventory) override {
        if (inventory.bundles.size() == 1) return {};
        const std::vector<std::vector<Arc>> references = inventory.references();
        std::vector<bool> used(inventory.assets.size());
        std::vector<std::size_t> to_follow;
        const auto use = [&](std::size_t asset) {
            if (!used[asset]) to_follow.push_back(asset);
            used[asset] = true;
        };
        for (std::size_t asset = 0; asset < used.size(); ++asset) {
            if (inventory.assets[asset].bundle != default_bundle_name) use(asset);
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
};

}  // namespace

Result<std::unique_ptr<Input>> open_pack_input(const std::string& folder, Listener& listener) {
    // Ranged reads keep memory small, and turn a file that shrinks under the command into an error.
    Result<std::shared_ptr<Source>> source = open_pack(folder, {.access = PackAccess::ranged});
    if (!source) return source.error();
    return std::make_unique<PackInput>(InputKind::pack, folder, *std::move(source), listener);
}

}  // namespace larder::internal::inspect
