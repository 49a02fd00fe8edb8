#include "live/client.hpp"

namespace larder::internal::live {
namespace {

class LiveSource final : public Source {
public:
    LiveSource(std::shared_ptr<Client> client, const LiveOptions& options)
        : client_(std::move(client)),
          parts_(client_->parts()),
          name_(options.shipped.empty() ? options.updates.utf8() : options.shipped.utf8()),
          uses_executor_(options.background && options.executor) {}

    std::string name() const override { return name_; }

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        const std::shared_ptr<Release> release = parts_.shelf.active();
        AssetInfo info;
        for (std::uint32_t asset = 0; asset < release->asset_count(); ++asset) {
            release->catalog().describe(asset, info);
            release->catalog().describe_sets(asset, info);
            visit(info);
        }
    }

    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        const std::optional<Located> found = locate(address);
        if (!found) return Error{ErrorCode::not_found};
        AssetInfo info;
        found->release->catalog().describe(found->asset, info);
        return info;
    }

    void read(const ReadRequest& request, ReadDone done) override {
        std::optional<Located> found = locate(request.address);
        if (!found) return done(Error{ErrorCode::not_found});
        auto data = parts_.content.read(*found->release, found->asset, request.range, request.stop);
        if (data) return done(*std::move(data));

        const auto answered = std::make_shared<std::atomic<bool>>(false);
        const auto answer = [answered, done = std::move(done)](Result<ReadData> result) {
            done(std::move(result));
            *answered = true;
        };
        constexpr int fetches = 3;  // Each may mend only the chunks that were known to be damaged.
        fetch_and_read(*client_, {*std::move(found), request.range, request.stop, answer}, fetches);
        // The caller may be about to block the very thread that the executor would use.
        if (uses_executor_ && !is_page_thread()) {
            (void)client_->pump().wait_until([&] { return answered->load(); }, Duration::forever());
        }
    }

    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& done) override {
        std::optional<Located> found = locate(request.address);
        if (!found || parts_.content.has(*found->release, found->asset)) return nullptr;
        return client_->loads().fetch({std::move(found->release), found->asset, request.priority, {}, done});
    }

    Storage read_ahead(std::span<const std::string> addresses) override {
        ReadAhead plan;
        for (const std::string& address : addresses) {
            if (const auto found = locate(address)) parts_.content.plan_read(*found->release, found->asset, plan);
        }
        return std::move(plan).start();
    }

    Result<std::vector<Edge>> edges(std::string_view address) override {
        const std::optional<Located> found = locate(address);
        if (!found) return Error{ErrorCode::not_found};
        return found->release->catalog().edges(found->asset);
    }

    std::vector<BundleInfo> bundles() override {
        const std::shared_ptr<Release> release = parts_.shelf.active();
        std::vector<BundleInfo> all;
        all.reserve(release->shipped_bundle.size());
        for (std::uint32_t bundle = 0; bundle < release->shipped_bundle.size(); ++bundle) {
            const std::uint32_t shipped = release->shipped_bundle[bundle];
            all.push_back(release->catalog().describe_bundle(bundle));
            all.back().open = shipped != Release::not_shipped && parts_.content.is_shipped_bundle_open(shipped);
        }
        return all;
    }

    std::vector<std::string> take_changes() override { return parts_.shelf.take_changes(); }
    bool can_wait() const noexcept override { return client_->pump().has_worker() && !is_page_thread(); }
    bool lists_everything() const noexcept override { return true; }

private:
    struct Located {
        std::shared_ptr<Release> release;
        std::uint32_t asset = 0;
    };

    struct LateRead {
        Located what;
        ByteRange range;
        StopToken stop;
        ReadDone done;
    };

    std::optional<Located> locate(std::string_view address) const {
        std::shared_ptr<Release> release = parts_.shelf.active();
        const std::optional<std::uint32_t> asset = release->catalog().find(address);
        if (!asset) return std::nullopt;
        return Located{std::move(release), *asset};
    }

    /// The client calls back only while it lives, so it is not held.
    static void fetch_and_read(Client& client, const LateRead& read, int fetches) {
        const auto arrived = [&client, read, fetches](const Result<void>& outcome) {
            if (!outcome) return read.done(outcome.error());
            const auto& [release, asset] = read.what;
            auto data = client.parts().content.read(*release, asset, read.range, read.stop);
            if (data) return read.done(*std::move(data));
            if (fetches > 1) return fetch_and_read(client, read, fetches - 1);
            read.done(Error{ErrorCode::corrupt, "it is damaged or gone again each time that it is downloaded",
                            std::string{release->catalog().address(release->asset(asset))}});
        };
        client.loads().fetch({read.what.release, read.what.asset, std::numeric_limits<int>::max(), read.stop, arrived});
    }

    std::shared_ptr<Client> client_;
    Parts parts_;
    std::string name_;
    bool uses_executor_;
};

}  // namespace

std::shared_ptr<Source> make_source(std::shared_ptr<Client> client, const LiveOptions& options) {
    return std::make_shared<LiveSource>(std::move(client), options);
}

}  // namespace larder::internal::live
