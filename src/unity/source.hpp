#pragma once

#include <larder/unity/source.hpp>

#include "unity/build.hpp"
#include "unity/lookup.hpp"

#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::unity {

/// What every `UnitySource` is.
class BuildSource : public UnitySource {
public:
    BuildSource(std::string path, const UnityOptions& options) : path_(std::move(path)), build_(path_, options) {}

    /// `source` as what it is, or null if it only has the same `type`. `address` is any that it has.
    static BuildSource* behind(Source& source, std::string_view address);

    Build& build() { return build_; }

    std::string name() const override { return path_; }
    void list(const std::function<void(const AssetInfo&)>& visit) override;
    Result<AssetInfo> find(std::string_view address, TypeId type) override;
    void read(const ReadRequest& request, ReadDone done) override;
    Result<std::vector<Edge>> edges(std::string_view address) override;
    std::vector<BundleInfo> bundles() override;

    Result<UnityBundleInfo> describe(std::string_view bundle) override;
    Result<std::vector<UnityObjectInfo>> objects(std::string_view bundle) override;
    Result<Storage> hold(std::string_view bundle) override;
    std::vector<Error> scan(const UnityProgress& progress) override;
    std::vector<UnityAddressable> addressables() override { return build_.folder().addressables().assets(); }
    std::vector<Error> warnings() override { return build_.warnings(); }

    /// What `scan` learns of a listed asset beyond its `AssetInfo`.
    struct Details {
        std::string class_name{};         ///< Of its main object, or "Scene". Empty if it has none.
        std::vector<std::string> keys{};  ///< The catalog's: its addresses, then its GUID.
    };

    /// Empty before `scan`.
    Details details_of(const AssetInfo& asset);

protected:
    /// What `find` keeps open for an asset: its bundle, and all that this depends on.
    virtual Storage storage_for(const Found& found) { return build_.hold(found.index); }

private:
    /// What `scan` keeps of each bundle.
    struct Scanned {
        std::vector<AssetInfo> assets;    ///< By address.
        std::vector<std::size_t> places;  ///< Of each of those in `Contents::assets`.
        std::vector<Details> details;     ///< Of each of those.

        std::optional<std::size_t> find(std::string_view address) const;
    };

    /// Whether it needs looking up at all. Most addresses that do not are on their way to another mount.
    bool may_have(std::string_view address) const;

    Scanned scan_bundle(std::size_t index);
    void add_keys_and_labels(const Bundle& bundle, Scanned& found);
    std::shared_ptr<const std::vector<Scanned>> scanned();
    std::vector<Edge> edges_of(std::size_t index, const Contents& contents, const Asset& asset);

    std::string path_;
    Build build_;
    std::mutex mutex_;
    std::shared_ptr<const std::vector<Scanned>> scanned_;
};

/// Calls `work` for each bundle that is in the folder, on the threads that the options allow, and gives the errors of
/// those for which it failed, in order.
std::vector<Error> for_each_bundle(Build& build, const UnityProgress& progress,
                                   const std::function<void(std::size_t bundle)>& work);

}  // namespace larder::internal::unity
