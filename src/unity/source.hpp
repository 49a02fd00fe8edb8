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

protected:
    /// It holds the asset's own bundle only.
    AssetInfo info_of(const Found& found) const;

private:
    /// What `scan` keeps of each bundle.
    struct Scanned {
        std::vector<AssetInfo> assets;    ///< By address.
        std::vector<std::size_t> places;  ///< Of each of those in `Contents::assets`.
    };

    Scanned scan_bundle(std::size_t index);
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
