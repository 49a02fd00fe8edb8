#include "core/platform/files.hpp"
#include "pack/reader.hpp"

#include <larder/pack.hpp>

namespace larder {
namespace {

namespace pack = internal::pack;

class PackSource final : public Source {
public:
    PackSource(std::string name, const std::string& folder, pack::Catalog catalog, const PackOptions& options)
        : name_(std::move(name)), reader_(folder, std::move(catalog), options) {}

    std::string name() const override { return name_; }

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        AssetInfo info;
        for (std::uint32_t index = 0; index < catalog().assets().size(); ++index) {
            describe(index, info);
            visit(info);
        }
    }

    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        const std::optional<std::uint32_t> index = catalog().find(address);
        if (!index) return Error{ErrorCode::not_found};
        AssetInfo info;
        describe(*index, info);
        return info;
    }

    void read(const ReadRequest& request, ReadDone done) override {
        const std::optional<std::uint32_t> index = catalog().find(request.address);
        if (!index) return done(Error{ErrorCode::not_found});
        done(reader_.read(catalog().assets()[*index], request.range, request.stop));
    }

    Result<std::vector<Edge>> edges(std::string_view address) override {
        const std::optional<std::uint32_t> index = catalog().find(address);
        if (!index) return Error{ErrorCode::not_found};
        return catalog().edges(*index);
    }

    std::vector<BundleInfo> bundles() override {
        std::vector<BundleInfo> all;
        all.reserve(catalog().bundles().size());
        for (std::uint32_t index = 0; index < catalog().bundles().size(); ++index) {
            all.push_back(catalog().describe_bundle(index));
            all.back().open = reader_.bundles().is_open(index);
        }
        return all;
    }

    bool lists_everything() const noexcept override { return true; }

private:
    const pack::Catalog& catalog() const { return reader_.catalog(); }

    void describe(std::uint32_t index, AssetInfo& info) const {
        const pack::AssetRecord asset = catalog().assets()[index];
        info.address = catalog().address(asset);
        info.size = asset.size;
        info.bundle = catalog().name(catalog().bundles()[asset.bundle]);
        info.version = asset.hash;
        catalog().describe_cooking(index, info);
    }

    std::string name_;
    pack::Reader reader_;
};

/// Bundles open later, by which time the game may have changed its working folder.
std::string lasting_path(const std::string& folder) {
    std::error_code failure;
    const std::filesystem::path absolute = std::filesystem::absolute(internal::to_native(folder), failure);
    return failure ? folder : internal::to_utf8(absolute);
}

}  // namespace

Result<std::shared_ptr<Source>> open_pack(const Path& folder, const PackOptions& options) {
    Result<pack::Catalog> catalog = pack::Catalog::read(folder.utf8(), options);
    if (!catalog) return catalog.error();
    const std::string place = options.open_file ? folder.utf8() : lasting_path(folder.utf8());
    return std::make_shared<PackSource>(folder.utf8(), place, *std::move(catalog), options);
}

}  // namespace larder
