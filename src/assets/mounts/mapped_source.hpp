#pragma once

#include "assets/mounts/mapping.hpp"

#include <memory>

namespace larder::internal::assets {

/// A source as it appears under a `Mapping`. Its changes are not taken here, since several mounts may share it.
class MappedSource final : public Source {
public:
    MappedSource(std::shared_ptr<Source> inner, Mapping mapping) noexcept
        : inner_(std::move(inner)), mapping_(std::move(mapping)) {}

    Source& inner() const noexcept { return *inner_; }
    const Mapping& mapping() const noexcept { return mapping_; }

    std::string name() const override { return inner_->name(); }
    void list(const std::function<void(const AssetInfo&)>& visit) override;
    Result<AssetInfo> find(std::string_view address, TypeId type) override;
    void read(const ReadRequest& request, ReadDone done) override;
    Result<std::vector<Edge>> edges(std::string_view address) override;
    std::vector<BundleInfo> bundles() override { return inner_->bundles(); }
    std::vector<BundleInfo> known_bundles() override { return inner_->known_bundles(); }
    TypeId type() const noexcept override { return inner_->type(); }
    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& done) override;
    Storage read_ahead(std::span<const std::string> addresses) override;
    bool can_wait() const noexcept override { return inner_->can_wait(); }
    bool watches_files() const noexcept override { return inner_->watches_files(); }
    bool lists_everything() const noexcept override { return inner_->lists_everything(); }

private:
    std::shared_ptr<Source> inner_;
    Mapping mapping_;
};

}  // namespace larder::internal::assets
