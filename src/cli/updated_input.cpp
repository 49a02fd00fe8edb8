#include "cli/updated_input.hpp"

#include <larder/live.hpp>

#include "cli/console.hpp"
#include "core/parallel.hpp"
#include "core/real_path.hpp"
#include "inspect/inventory.hpp"
#include "inspect/reading.hpp"
#include "live/folder.hpp"
#include "pack/hash.hpp"
#include "publish/folder_kinds.hpp"

#include <set>

namespace larder::internal::cli {
namespace {

class UpdatedInput final : public inspect::Input {
public:
    UpdatedInput(std::unique_ptr<Input> shipped, std::shared_ptr<Live> live)
        : Input(shipped->kind(), shipped->folder(), live->source(), shipped->listener()),
          shipped_(std::move(shipped)),
          live_(std::move(live)) {
        for (const BundleInfo& bundle : source()->bundles()) {
            if (bundle.on_demand) on_demand_.insert(bundle.name);
        }
    }

    /// The catalog's hash is of the new release's bytes, so it also shows that each patch came out right.
    void verify(std::span<const AssetInfo> assets) override {
        const std::vector<AssetInfo> held = held_among(assets);
        const auto bar = listener().begin("Verifying", inspect::total_size(held));
        for_each_in_parallel(held.size(), 0, [&](std::size_t index) {
            pack::Hasher hasher;
            const Result<void> read =
                inspect::read_in_pieces(*source(), held[index], [&](std::uint64_t, const Bytes& piece) {
                    hasher.add(piece);
                    bar->advance(piece.size());
                    return Result<void>{};
                });
            if (listener().check(read) && hasher.result() != held[index].version) {
                listener().fail({ErrorCode::corrupt, "damaged: its bytes do not match its hash", held[index].address});
            }
        });
    }

    void extract(std::span<const AssetInfo> assets, bool everything, inspect::FileSink& out) override {
        if (!everything) return Input::extract(assets, everything, out);
        const std::vector<AssetInfo> held = held_among(assets);
        if (held.size() < assets.size()) {
            listener().warn(
                {ErrorCode::missing_bundle,
                 "left out " + counted(assets.size() - held.size(), "on-demand asset") + " that the player lacks"});
        }
        Input::extract(held, everything, out);
    }

    /// Those of which the player has no byte.
    std::vector<std::string> absent_bundles() override {
        std::set<std::string> lacking;
        std::set<std::string> begun;
        for (const AssetInfo& asset : inspect::list_assets(*source())) {
            if (asset.size > 0) (is_held(asset) ? begun : lacking).insert(asset.bundle);
        }
        std::vector<std::string> absent;
        std::ranges::set_difference(lacking, begun, std::back_inserter(absent));
        return absent;
    }

    Result<std::uint64_t> fingerprint(const AssetInfo& asset) override { return asset.version; }
    std::vector<std::string> base_addresses() override { return shipped_->base_addresses(); }
    std::vector<inspect::UnusedAsset> unused(const inspect::Inventory& inventory) override {
        return shipped_->unused(inventory);
    }
    std::vector<UnreadFormat> unread(const inspect::Inventory& inventory) override {
        return shipped_->unread(inventory);
    }

private:
    /// An asset that ships counts as held, so that its absence is reported as damage.
    bool is_held(const AssetInfo& asset) const {
        return !on_demand_.contains(asset.bundle) ||
               source()->prepare({.address = asset.address}, [](const Result<void>&) {}) == nullptr;
    }

    std::vector<AssetInfo> held_among(std::span<const AssetInfo> assets) const {
        std::vector<AssetInfo> held;
        std::ranges::copy_if(assets, std::back_inserter(held),
                             [this](const AssetInfo& asset) { return is_held(asset); });
        return held;
    }

    std::unique_ptr<Input> shipped_;
    std::shared_ptr<Live> live_;
    std::set<std::string> on_demand_;
};

/// A game plays the shipped pack without a word when its downloads are lost. Whoever asks about them wants to know.
void warn_if_passed_over(const std::string& updates, const LiveStatus& status, inspect::Listener& listener) {
    if (!file_status(updates)) {
        return listener.warn(
            {ErrorCode::not_found, "there is no such folder, so this is the shipped pack alone", updates});
    }
    const Result<live::State> state =
        live::Folder{live::system_disk(updates, PackAccess::ranged), nullptr}.read_state();
    if (!state || state->was_unreadable) {
        listener.warn({ErrorCode::corrupt, "its state cannot be read, so this is the shipped pack alone", updates});
    } else if (state->current && state->current->release.sequence > status.release) {
        listener.warn({ErrorCode::corrupt,
                       "its release " + std::to_string(state->current->release.sequence) +
                           " is damaged or was made for another pack, so this is the shipped pack alone",
                       updates});
    }
}

}  // namespace

Result<void> check_updates_folder(const std::string& path) {
    if (auto usable = publishing::check_output_folder(path, "--updates"); !usable) return usable;
    const std::string folder = real_path(path);
    const bool is_pack = static_cast<bool>(file_status(join_path(folder, pack_catalog_name)));
    if (!is_pack && publishing::channels_in(folder).empty()) return {};
    return Error{
        ErrorCode::invalid_argument,
        std::string{is_pack ? "this is a pack" : "this is a site"} + ", and --updates needs a folder of its own", path};
}

Result<std::unique_ptr<inspect::Input>> with_updates(std::unique_ptr<inspect::Input> shipped,
                                                     const std::string& updates) {
    if (shipped->kind() != inspect::InputKind::pack) {
        return Error{ErrorCode::invalid_argument, "only a pack takes --updates", shipped->folder()};
    }
    if (auto usable = check_updates_folder(updates); !usable) return usable.error();
    Result<std::shared_ptr<Live>> live =
        open_live({.shipped = shipped->folder(), .updates = updates, .pack = {.access = PackAccess::ranged}});
    if (!live) return live.error();
    warn_if_passed_over(updates, (*live)->status(), shipped->listener());
    return std::make_unique<UpdatedInput>(std::move(shipped), *std::move(live));
}

}  // namespace larder::internal::cli
