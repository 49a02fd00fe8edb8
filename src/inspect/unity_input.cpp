#include "inspect/input.hpp"
#include "inspect/inventory.hpp"
#include "inspect/unity_advice.hpp"
#include "unity/digest.hpp"
#include "unity/extract.hpp"
#include "unity/source.hpp"
#include "unity/verify.hpp"

#include <map>
#include <set>

namespace larder::internal::inspect {
namespace {

UnityProgress shown_on(Progress& bar) {
    return [&bar](std::size_t done, std::size_t total) { bar.set(done, total); };
}

/// Reports what a listing leaves out, and finds an asset even if it could not be loaded.
class AuditedBuild final : public unity::BuildSource {
public:
    AuditedBuild(const std::string& path, Listener& listener) : BuildSource(path, {}), listener_(listener) {}

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        std::call_once(scanned_once_, [&] {
            const auto bar = listener_.begin("Reading", 0, Progress::Unit::items);
            for (const Error& problem : scan(shown_on(*bar))) {
                if (verified) break;
                problem.code() == ErrorCode::missing_bundle ? listener_.warn(problem) : listener_.fail(problem);
            }
            report_warnings();
        });
        BuildSource::list(visit);
    }

    void report_warnings() {
        const std::vector<Error> all = warnings();
        for (const Error& warning : all) {
            if (!verified && warned_.insert(warning.message()).second) listener_.warn(warning);
        }
    }

    bool verified = false;  ///< Everything that a listing could find has then been reported.

private:
    Storage storage_for(const unity::Found& found) override { return found.bundle; }

    Listener& listener_;
    std::once_flag scanned_once_;
    std::set<std::string> warned_;
};

class UnityInput final : public Input {
public:
    UnityInput(const std::shared_ptr<AuditedBuild>& audited, Listener& listener)
        : Input(InputKind::unity, audited->build().folder().root(), audited, listener),
          audited_(*audited),
          build_(audited->build()) {}

    // Whatever the job was, it has by now opened the bundles that it needs.
    ~UnityInput() override { audited_.report_warnings(); }

    void verify(std::span<const AssetInfo> /*assets*/) override {
        const auto bar = listener().begin("Verifying", 0, Progress::Unit::items);
        const unity::Verdict verdict = unity::verify_build(build_, shown_on(*bar));
        report(verdict.errors, verdict.warnings);
        audited_.verified = true;
    }

    void extract(std::span<const AssetInfo> assets, bool everything, FileSink& out) override {
        std::map<std::string_view, std::vector<std::string_view>> addresses;
        for (const AssetInfo& asset : assets) addresses[asset.bundle].emplace_back(asset.address);
        const auto bar = listener().begin("Extracting", 0, Progress::Unit::items);
        report(unity::for_each_bundle(build_, shown_on(*bar), [&](std::size_t index) {
            const auto named = addresses.find(build_.name(index));
            if (!everything && named == addresses.end()) return;
            const auto bundle = build_.open(index);
            std::set<unity::Target> wanted;
            for (std::size_t at = 0; !everything && at < named->second.size(); ++at) {
                for (const unity::Object object : objects_of(unity::look_up(build_, named->second[at], {})))
                    wanted.insert(object.target());
            }
            // For the addresses of what it refers to.
            const auto dependencies = unity::attempt([&] { return everything ? Storage{} : build_.hold(index); });
            for (const unity::Object object : bundle->objects()) {
                if (everything || wanted.contains(object.target())) write_object(index, bundle, object, out);
            }
        }));
    }

    Duplicates duplicates(std::span<const AssetInfo> /*assets*/) override {
        if (!listener().check(objects())) return {};
        const unity::DuplicateReport found = unity::find_duplicates(build_, *objects());
        report(found.errors, found.warnings);
        return advise_on(found.groups);
    }

    Result<std::uint64_t> fingerprint(const AssetInfo& asset) override {
        std::call_once(fingerprinted_, [&] { take_fingerprints(); });
        const auto found = fingerprints_.find(asset.address);
        if (found != fingerprints_.end()) return found->second;
        return Error{ErrorCode::corrupt, "it cannot be compared, because its bundle cannot be read", asset.address};
    }

    void add_users(Inventory& inventory, const AssetInfo& asset) override {
        listener().check(unity::attempt([&] {
            const unity::Found found = unity::look_up(build_, asset.address, {});
            if (found.is_whole_asset()) return;
            for (const unity::Asset* user : unity::ObjectUsers{found.bundle->contents()}.of(found.object->target())) {
                const std::optional<std::size_t> place = inventory.find_asset(build_.address(found.index, user->name));
                if (place) inventory.edges[*place].push_back({EdgeKind::link, asset.address, asset.address});
            }
        }));
    }

    AssetNotes notes(const AssetInfo& asset) override {
        unity::BuildSource::Details details = audited_.details_of(asset);
        return {std::move(details.keys), std::move(details.class_name)};
    }

    std::vector<std::optional<std::uint64_t>> loaded_sizes(std::span<const AssetInfo> assets) override {
        std::vector<std::optional<std::uint64_t>> sizes(assets.size());
        if (!listener().check(objects())) return sizes;
        const auto by_address = objects()->loaded_sizes(build_);
        for (std::size_t at = 0; at < assets.size(); ++at) {
            if (const auto found = by_address.find(assets[at].address); found != by_address.end())
                sizes[at] = found->second;
        }
        return sizes;
    }

    std::optional<CatalogGaps> catalog_gaps() override {
        const unity::Folder& files = build_.folder();
        if (files.addressables().catalogs().empty()) return std::nullopt;
        CatalogGaps gaps;
        for (const unity::BundleFile& bundle : files.bundles()) {
            if (bundle.stale) gaps.stale_bundles.push_back(bundle.name);
        }
        for (const UnityAddressable& asset : files.addressables().assets()) {
            const std::optional<std::size_t> bundle = files.find(asset.bundle);
            if (bundle && files.bundles()[*bundle].present) continue;
            gaps.absent_assets.push_back({{asset.key}, asset.labels, asset.bundle});
            if (!asset.guid.empty()) gaps.absent_assets.back().keys.push_back(asset.guid);
        }
        return gaps;
    }

    std::vector<std::string> labelled(const std::string& name) override {
        const unity::Addressables& catalog = build_.folder().addressables();
        std::vector<std::string> addresses;
        if (!catalog.with_key(name).empty()) return addresses;
        for (const UnityAddressable& asset : catalog.assets()) {
            if (asset.bundle.empty() || !std::ranges::binary_search(asset.labels, name)) continue;
            // Assets may share an address, but not a name in a bundle.
            addresses.push_back(asset.bundle + '#' + asset.asset);
        }
        return addresses;
    }

private:
    const Result<unity::ObjectGraph>& objects() {
        if (!objects_) {
            const auto bar = listener().begin("Comparing", 0, Progress::Unit::items);
            objects_ = unity::attempt([&] { return unity::ObjectGraph{build_, shown_on(*bar)}; });
        }
        return *objects_;
    }

    void report(const std::vector<Error>& errors, const std::vector<Error>& warnings = {}) const {
        for (const Error& error : errors) listener().fail(error);
        for (const Error& warning : warnings) listener().warn(warning);
    }

    void write_object(std::size_t index, const std::shared_ptr<const unity::Bundle>& bundle, unity::Object object,
                      FileSink& out) const {
        if (object.entry->type->tree() == nullptr) {
            listener().warn({ErrorCode::unsupported, "it has no type trees, so objects are written as they are stored",
                             bundle->name()});
        }
        listener().check(unity::attempt(build_.address(index, bundle->contents().name_of(object.target())), [&] {
            extract_object(build_, index, bundle, object,
                           [&](const std::string& name, unity::ByteSpan contents) { out.write(name, contents); });
        }));
    }

    void take_fingerprints() {
        std::mutex mutex;
        report(unity::for_each_bundle(build_, {}, [&](std::size_t index) {
            const unity::Digest digest = unity::digest_bundle(build_, index);
            if (digest.damage) listener().fail(*digest.damage);
            for (const unity::Asset& asset : digest.contents->assets) {
                const std::uint64_t hash = fingerprint_asset(digest, asset);
                const std::lock_guard lock{mutex};
                fingerprints_.emplace(build_.address(index, asset.name), hash);
            }
        }));
    }

    AuditedBuild& audited_;
    unity::Build& build_;
    std::optional<Result<unity::ObjectGraph>> objects_;
    std::once_flag fingerprinted_;
    std::map<std::string, std::uint64_t> fingerprints_;
};

}  // namespace

bool is_unity_input(const std::string& path) {
    return is_unity_build(path);
}

Result<std::unique_ptr<Input>> open_unity_input(const std::string& path, Listener& listener) {
    return unity::attempt(
        path, [&] { return std::make_unique<UnityInput>(std::make_shared<AuditedBuild>(path, listener), listener); });
}

}  // namespace larder::internal::inspect
