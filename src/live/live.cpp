#include "core/platform/files.hpp"
#include "live/client.hpp"

namespace larder {
namespace internal::live {
namespace {

std::string name_of(const LiveGroup& group) {
    for (const auto* names : {&group.globs, &group.bundles, &group.labels}) {
        if (!names->empty()) return names->front();
    }
    return {};
}

class LivePack final : public Live {
public:
    LivePack(const std::shared_ptr<Client>& client, const LiveOptions& options)
        : client_(*client), parts_(client->parts()), source_(make_source(client, options)) {}

    std::shared_ptr<Source> source() override { return source_; }

    Update check() override { return add(JobList::Kind::update, "update", update_job); }
    Download revert() override { return add(JobList::Kind::revert, "revert", revert_job); }
    Download check(LiveGroup group) override { return add(JobList::Kind::pin, group, pin_job); }
    Download remove(LiveGroup group) override { return add(JobList::Kind::unpin, group, unpin_job); }

    bool activate() override {
        if (!parts_.shelf.activate()) return false;
        client_.pump().wake();
        return true;
    }

    void limit_rate(std::uint64_t bytes_per_second) override {
        parts_.downloader.limit_rate(bytes_per_second);
        client_.pump().wake();
    }

    bool poll(Duration budget) override {
        Pump& pump = client_.pump();
        if (pump.has_worker()) return false;
        const Time start = pump.now();
        while (pump.step()) {
            if (pump.now() - start >= budget.nanoseconds()) return true;
        }
        return false;
    }

    LiveStatus status() override {
        const std::shared_ptr<Release> release = parts_.shelf.active();
        LiveStatus status{.release = release->sequence,
                          .shipped = release->is_shipped,
                          .can_activate = parts_.shelf.staged() != nullptr,
                          .disk_bytes = parts_.store.bytes(),
                          .waiting_loads = client_.loads().waiting(),
                          .downloads = client_.jobs().unfinished()};
        parts_.downloader.describe(status);
        return status;
    }

private:
    using Start = Job (*)(Parts, Cleaner&, std::shared_ptr<Ticket>);
    using StartForGroup = Job (*)(Parts, Cleaner&, LiveGroup, std::shared_ptr<Ticket>);

    Download add(JobList::Kind kind, std::string name, Start start) {
        return client_.jobs().add(kind, std::move(name), [&client = client_, start](std::shared_ptr<Ticket> ticket) {
            return start(client.parts(), client.cleaner(), std::move(ticket));
        });
    }

    Download add(JobList::Kind kind, const LiveGroup& group, StartForGroup start) {
        return client_.jobs().add(kind, name_of(group),
                                  [&client = client_, group, start](std::shared_ptr<Ticket> ticket) {
                                      return start(client.parts(), client.cleaner(), group, std::move(ticket));
                                  });
    }

    Client& client_;  ///< The source holds it.
    Parts parts_;
    std::shared_ptr<Source> source_;
};

}  // namespace

Result<std::shared_ptr<Live>> open_live_on(const LiveOptions& options, std::shared_ptr<Disk> disk) {
    const Result<std::shared_ptr<Client>> client = Client::open(options, std::move(disk));
    if (!client) return client.error();
    return std::make_shared<LivePack>(*client, options);
}

}  // namespace internal::live

Result<std::shared_ptr<Live>> open_live(const LiveOptions& options) {
    const std::string& folder = options.updates.utf8();
    if (folder.empty()) return Error{ErrorCode::invalid_argument, "LiveOptions::updates must name a folder"};
    if (!options.shipped.empty() && internal::is_same_file(folder, options.shipped.utf8())) {
        return Error{ErrorCode::invalid_argument, "the folder for updates must not be the shipped pack", folder};
    }
    return internal::live::open_live_on(options, internal::live::system_disk(folder, options.pack.access));
}

}  // namespace larder
