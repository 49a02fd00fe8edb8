#include "assets/mounts/mapped_source.hpp"

namespace larder::internal::assets {

void MappedSource::list(const std::function<void(const AssetInfo&)>& visit) {
    AssetInfo shown;
    inner_->list([&](const AssetInfo& info) {
        if (!mapping_.shows(info.address)) return;
        shown = info;
        shown.address = mapping_.mounted(info.address);
        visit(shown);
    });
}

Result<AssetInfo> MappedSource::find(std::string_view address, TypeId type) {
    const std::optional<std::string> own = mapping_.own(address);
    if (!own) return Error{ErrorCode::not_found};
    Result<AssetInfo> info = inner_->find(*own, type);
    if (!info) return info;
    if (info->address.empty()) info->address = *own;
    if (!mapping_.shows(info->address)) return Error{ErrorCode::not_found};
    if (info->origin == nullptr && inner_->type() != TypeId{}) info->origin = inner_.get();
    if (info->origin_address.empty()) info->origin_address = info->address;
    info->address = mapping_.mounted(info->address);
    return info;
}

void MappedSource::read(const ReadRequest& request, ReadDone done) {
    const std::optional<std::string> own = mapping_.own(request.address);
    if (!own) return done(Error{ErrorCode::not_found});
    inner_->read({*own, request.range, request.stop}, std::move(done));
}

Result<std::vector<Edge>> MappedSource::edges(std::string_view address) {
    const std::optional<std::string> own = mapping_.own(address);
    if (!own) return Error{ErrorCode::not_found};
    Result<std::vector<Edge>> edges = inner_->edges(*own);
    if (!edges) return edges;
    for (Edge& edge : *edges) {
        if (!edge.target.empty()) edge.target = mapping_.mounted(edge.target);
    }
    return edges;
}

std::shared_ptr<Fetch> MappedSource::prepare(const FetchRequest& request, const FetchDone& done) {
    const std::optional<std::string> own = mapping_.own(request.address);
    return own ? inner_->prepare({*own, request.priority}, done) : nullptr;
}

Storage MappedSource::read_ahead(std::span<const std::string> addresses) {
    std::vector<std::string> own;
    own.reserve(addresses.size());
    for (const std::string& address : addresses) {
        if (std::optional<std::string> shown = mapping_.own(address)) own.push_back(*std::move(shown));
    }
    return inner_->read_ahead(own);
}

}  // namespace larder::internal::assets
