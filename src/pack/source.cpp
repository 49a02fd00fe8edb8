#include "core/platform/files.hpp"
#include "pack/reader.hpp"

#include <larder/pack.hpp>

namespace larder {
namespace {

namespace pack = internal::pack;

class PackSource final : public Source {
public:
    PackSource(std::string name, std::unique_ptr<pack::Reader> reader)
        : name_(std::move(name)), reader_(std::move(reader)) {}

    std::string name() const override { return name_; }

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        AssetInfo info;
        for (std::uint32_t index = 0; index < catalog().assets().size(); ++index) {
            catalog().describe(index, info);
            catalog().describe_sets(index, info);
            visit(info);
        }
    }

    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        const std::optional<std::uint32_t> index = catalog().find(address);
        if (!index) return Error{ErrorCode::not_found};
        AssetInfo info;
        catalog().describe(*index, info);
        return info;
    }

    void read(const ReadRequest& request, ReadDone done) override {
        const std::optional<std::uint32_t> index = catalog().find(request.address);
        if (!index) return done(Error{ErrorCode::not_found});
        done(reader_->read(catalog().assets()[*index], request.range, request.stop));
    }

    Storage read_ahead(std::span<const std::string> addresses) override {
        if (!internal::maps_without_copying) return nullptr;
        internal::ReadAhead plan;
        for (const std::string& address : addresses) {
            if (const auto index = catalog().find(address)) reader_->plan_read(catalog().assets()[*index], plan);
        }
        return std::move(plan).start();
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
            all.back().open = reader_->bundles().is_open(index);
        }
        return all;
    }

    bool lists_everything() const noexcept override { return true; }

private:
    const pack::Catalog& catalog() const { return reader_->catalog(); }

    std::string name_;
    std::unique_ptr<pack::Reader> reader_;
};

Result<std::shared_ptr<Source>> open_source_at(const Result<pack::PackLocation>& location) {
    if (!location) return location.error();
    Result<std::unique_ptr<pack::Reader>> reader = pack::open_reader(*location);
    if (!reader) return reader.error();
    return std::make_shared<PackSource>(location->name(), *std::move(reader));
}

}  // namespace

Result<std::shared_ptr<Source>> open_pack(const Path& path, const PackOptions& options) {
    return open_source_at(pack::PackLocation::find(path.utf8(), options));
}

Result<std::shared_ptr<Source>> open_pack_in_memory(Bytes file, const PackOptions& options) {
    return open_source_at(pack::PackLocation::in_memory(std::move(file), options));
}

}  // namespace larder
