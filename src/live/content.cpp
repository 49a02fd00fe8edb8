#include "live/content.hpp"

#include "pack/sections.hpp"

#include <map>

namespace larder::internal::live {
namespace {

Result<std::unique_ptr<pack::Reader>> open_empty_pack(const PackOptions& options) {
    const std::vector<pack::SlotRecord> one_slot(1);
    const std::array sections{pack::section_of<pack::BundleRecord>({}),
                              pack::section_of<pack::DependencyRecord>({}),
                              pack::section_of<pack::AssetRecord>({}),
                              pack::section_of<pack::ChunkRecord>({}),
                              pack::section_of<pack::EdgeRecord>({}),
                              pack::section_of(one_slot),
                              pack::Section{pack::text_tag}};
    Result<pack::Catalog> catalog = pack::Catalog::parse(pack::share(pack::assemble_catalog(sections)));
    if (!catalog) return catalog.error();
    return std::make_unique<pack::Reader>("", *std::move(catalog), options);
}

}  // namespace

Result<void> Content::open_shipped(const std::string& path, const PackOptions& options) {
    Result<std::unique_ptr<pack::Reader>> reader =
        path.empty() ? open_empty_pack(options) : pack::open_reader(path, options);
    if (!reader) return reader.error();
    reader_ = *std::move(reader);
    const pack::Catalog& catalog = reader_->catalog();
    Result<site::ReleaseCatalog> form = site::ReleaseCatalog::of(catalog);
    if (!form) return form.error().within(path);

    shipped_ = std::make_shared<Release>(*std::move(form));
    shipped_->is_shipped = true;
    for (std::uint32_t bundle = 0; bundle < catalog.bundles().size(); ++bundle) {
        const bool is_held = !catalog.is_on_demand(bundle) || reader_->bundles().open(bundle);
        shipped_->shipped_bundle.push_back(is_held ? bundle : Release::not_shipped);
    }
    shipped_->in_shipped.resize(catalog.assets().size());
    for (std::uint32_t asset = 0; asset < shipped_->asset_count(); ++asset) {
        const bool is_held = shipped_->shipped_bundle[catalog.assets()[asset].bundle] != Release::not_shipped;
        shipped_->in_shipped[asset] = is_held ? asset : Release::not_shipped;
    }
    if (shipped_->form.head().empty()) return {};
    // A head that this version cannot read leaves the pack as one that was never published.
    if (const Result<site::Head> head = site::read_own_head(shipped_->form.head())) {
        shipped_->set_stamp({head->channel, head->signer, head->newest, catalog.header().hash});
    }
    return {};
}

Routine<std::shared_ptr<Release>> Content::make_release(site::ReleaseCatalog catalog, Stamp stamp) const {
    const auto release = std::make_shared<Release>(std::move(catalog));
    release->set_stamp(stamp);
    const pack::Catalog& ours = release->catalog();
    const pack::Catalog& theirs = shipped_->catalog();

    std::map<std::string_view, std::uint32_t> bundles;
    for (std::uint32_t bundle = 0; bundle < theirs.bundles().size(); ++bundle) {
        bundles[theirs.name(theirs.bundles()[bundle])] = shipped_->shipped_bundle[bundle];
        co_await now_and_then(bundle);
    }
    for (std::uint32_t bundle = 0; bundle < ours.bundles().size(); ++bundle) {
        const auto found = bundles.find(ours.name(ours.bundles()[bundle]));
        release->shipped_bundle.push_back(found != bundles.end() ? found->second : Release::not_shipped);
        co_await now_and_then(bundle);
    }

    // Most are at the same address. The rest may have been renamed or copied.
    std::unordered_multimap<AssetKey, std::uint32_t, KeyHash> rest;
    release->in_shipped.assign(release->asset_count(), Release::not_shipped);
    for (std::uint32_t asset = 0; asset < release->asset_count(); ++asset) {
        const std::optional<std::uint32_t> same = theirs.find(ours.address(release->asset(asset)));
        if (same && shipped_->key(*same) == release->key(asset))
            release->in_shipped[asset] = shipped_->in_shipped[*same];
        if (release->in_shipped[asset] == Release::not_shipped) rest.emplace(release->key(asset), asset);
        co_await now_and_then(asset);
    }
    for (std::uint32_t asset = 0; asset < shipped_->asset_count() && !rest.empty(); ++asset) {
        co_await now_and_then(asset);
        if (shipped_->in_shipped[asset] == Release::not_shipped) continue;
        const auto equal = rest.equal_range(shipped_->key(asset));
        for (auto match = equal.first; match != equal.second; ++match) release->in_shipped[match->second] = asset;
        rest.erase(equal.first, equal.second);
    }
    co_return release;
}

bool Content::is_whole(const Release& release) const {
    for (std::uint32_t asset = 0; asset < release.asset_count(); ++asset) {
        if (!has(release, asset) && !release.catalog().is_on_demand(release.asset(asset).bundle)) return false;
    }
    return true;
}

std::optional<Result<ReadData>> Content::read(const Release& release, std::uint32_t asset, ByteRange range,
                                              const StopToken& stop) {
    const std::uint32_t shipped = release.in_shipped[asset];
    std::optional<Result<ReadData>> data = shipped != Release::not_shipped
                                               ? reader_->read(shipped_->asset(shipped), range, stop)
                                               : stored_.read(release.key(asset), range, stop);
    if (data && !*data) return data->error().within(std::string{release.catalog().address(release.asset(asset))});
    return data;
}

void Content::plan_read(const Release& release, std::uint32_t asset, ReadAhead& plan) {
    const std::uint32_t shipped = release.in_shipped[asset];
    if (shipped != Release::not_shipped) return reader_->plan_read(shipped_->asset(shipped), plan);
    stored_.plan_read(release.key(asset), plan);
}

}  // namespace larder::internal::live
