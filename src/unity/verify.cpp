#include "unity/verify.hpp"

#include "unity/source.hpp"

#include <set>

namespace larder::internal::unity {
namespace {

/// What one bundle showed, and what is needed to check its references once the others have been read.
struct Inspection {
    Verdict verdict;
    std::shared_ptr<const Contents> contents;
    std::vector<Target> objects;  ///< Sorted.
    std::set<Target> foreign;
};

class Inspector : public FieldVisitor {
public:
    Inspector(Build& build, std::size_t index, Inspection& found)
        : build_(build), index_(index), bundle_(build.open(index)), found_(found) {}

    void run() {
        check_bytes();
        check_catalog();
        for (const Object object : bundle_->objects()) {
            found_.objects.push_back(object.target());
            const ObjectData data = bundle_->read(object);
            if (object.entry->type->tree() == nullptr || found_.verdict.errors.size() >= most_reports) continue;
            file_ = object.file;
            const Result<std::size_t> decoded = attempt([&] { return walk_object(data, *this); });
            const auto address = [&] { return build_.address(index_, bundle_->contents().name_of(object.target())); };
            if (!decoded) {
                found_.verdict.errors.push_back(decoded.error().within(address()));
            } else if (*decoded < data.bytes.size() && !data.tree().open_ended() &&
                       found_.verdict.warnings.size() < most_reports) {
                found_.verdict.warnings.emplace_back(ErrorCode::corrupt, "it has bytes after its last field",
                                                     address());
            }
        }
        std::ranges::sort(found_.objects);
        found_.contents = bundle_->shared_contents();
    }

    void reference(Reference value) {
        const std::optional<Target> target = bundle_->contents().target_of(file_, value);
        if (target && bundle_->contents().files[target->file].home == FileName::Home::other_bundle)
            found_.foreign.insert(*target);
    }

    void streamed(const StreamedData& value) {
        // Other paths lead to the player's own files.
        if (value.size == 0 || !value.path.starts_with("archive:")) return;
        build_.locate(index_, bundle_, as_payload(value));
    }

private:
    static constexpr std::size_t most_reports = 10;

    void check_catalog() {
        for (const UnityAddressable* listed : build_.folder().addressables().in_bundle(bundle_->name())) {
            const Result<void> held = attempt([&] { asset_in_catalog(*bundle_, *listed); });
            if (!held && found_.verdict.errors.size() < most_reports) found_.verdict.errors.push_back(held.error());
        }
    }

    void check_bytes() {
        const auto text = attempt([&] { return build_.text_manifest(index_); });
        if (!text) found_.verdict.errors.push_back(text.error());
        if (text && build_.check_crc(index_, *bundle_)) {
            found_.verdict.crcs_checked = 1;
        } else {
            bundle_->stream().read_pieces({0, bundle_->stream().size()}, [](const Bytes&) {});
        }
        if (text && *text && !(*text)->hash.empty() && (*text)->hash != build_.hash(index_)) {
            found_.verdict.warnings.emplace_back(
                ErrorCode::corrupt, "its hash is not the one in the build's manifest, so it may be from another build",
                bundle_->name());
        }
    }

    Build& build_;
    std::size_t index_;
    std::shared_ptr<const Bundle> bundle_;
    Inspection& found_;
    std::uint32_t file_ = 0;
};

void check_dependencies(Build& build, std::size_t index, const std::vector<Inspection>& inspections, Verdict& verdict) {
    const auto needs = build.dependencies(index);
    std::ranges::copy(needs->missing,
                      std::back_inserter(build.folder().is_single_bundle() ? verdict.warnings : verdict.errors));
    const std::string record = build.folder().bundles()[index].is_in_catalog() ? "catalog" : "manifest";
    for (const std::size_t unlisted : needs->unlisted) {
        verdict.warnings.emplace_back(
            ErrorCode::invalid_content,
            "it refers to \"" + build.name(unlisted) + "\", which the " + record + " does not list as its dependency",
            build.name(index));
    }
    std::map<std::size_t, std::size_t> dangling;
    for (const Target target : inspections[index].foreign) {
        const std::string& key = inspections[index].contents->files[target.file].key;
        const auto provider = needs->providers.find(key);
        if (provider == needs->providers.end() || !inspections[provider->second].contents) continue;
        const Inspection& other = inspections[provider->second];
        const std::optional<std::uint32_t> file = other.contents->own_file(key);
        if (!file || !std::ranges::binary_search(other.objects, Target{*file, target.path_id}))
            ++dangling[provider->second];
    }
    for (const auto& [provider, count] : dangling) {
        verdict.warnings.emplace_back(ErrorCode::not_found,
                                      '"' + build.name(provider) + "\" lacks " + std::to_string(count) +
                                          " of the objects that it refers to, so the two may be from different builds",
                                      build.name(index));
    }
}

void check_folder(Build& build, Verdict& verdict) {
    const Folder& folder = build.folder();
    std::ranges::copy(folder.errors(), std::back_inserter(verdict.errors));
    std::ranges::copy(build.warnings(), std::back_inserter(verdict.warnings));
    std::ranges::copy(folder.addressables().replaced(), std::back_inserter(verdict.warnings));
    for (const BundleFile& bundle : folder.bundles()) {
        if (!bundle.stale) continue;
        verdict.warnings.emplace_back(ErrorCode::invalid_content,
                                      "stale: the catalog does not name it, so it is left from another build",
                                      bundle.name);
    }
}

}  // namespace

Verdict verify_build(Build& build, const UnityProgress& progress) {
    std::vector<Inspection> inspections(build.size());
    Verdict verdict;
    verdict.errors =
        for_each_bundle(build, progress, [&](std::size_t index) { Inspector{build, index, inspections[index]}.run(); });
    for (std::size_t index = 0; index < build.size(); ++index) {
        const Inspection& inspection = inspections[index];
        std::ranges::copy(inspection.verdict.errors, std::back_inserter(verdict.errors));
        std::ranges::copy(inspection.verdict.warnings, std::back_inserter(verdict.warnings));
        verdict.crcs_checked += inspection.verdict.crcs_checked;
        // One that was there and could not be read has had its error.
        if (!inspection.contents && build.folder().bundles()[index].present) continue;
        // What a stale bundle depends on was deleted on purpose, if it is gone.
        if (build.folder().bundles()[index].stale) continue;
        const Result<void> checked = attempt([&] { check_dependencies(build, index, inspections, verdict); });
        if (!checked) verdict.errors.push_back(checked.error());
    }
    check_folder(build, verdict);
    return verdict;
}

}  // namespace larder::internal::unity
