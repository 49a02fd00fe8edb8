#include "live/client.hpp"

#include "core/real_path.hpp"
#include "core/text.hpp"
#include "live/folder_host.hpp"

namespace larder::internal::live {
namespace {

bool is_url(std::string_view place) {
    const std::string start = ascii_lower(place.substr(0, 8));
    return start.starts_with("http://") || start.starts_with("https://");
}

Error bad_option(const std::string& reason) {
    return {ErrorCode::invalid_argument, "LiveOptions::" + reason};
}

Result<void> check_place(const std::string& place, const LiveOptions& options) {
    const std::string shown = printable(place.substr(0, place.find('?')));
    if (place.empty()) return bad_option("mirrors holds an empty URL");
    if (!is_url(place) && place.find("://") != std::string::npos) {
        return bad_option("url must start with http:// or https://, or be a folder, and is " + shown);
    }
    if (is_url(place) && place.find_first_of("?#") != std::string::npos) {
        return bad_option("url cannot have a query, since file names are added to it; use headers for " + shown);
    }
    if (is_url(place) && !options.http) return bad_option("http is needed for " + shown + "; curl_http gives one");
    return {};
}

Result<std::vector<site::PublicKey>> check_options(const LiveOptions& options) {
    if (options.connections == 0 || options.attempts == 0)
        return bad_option("connections and attempts must not be zero");
    if (!options.retry_delay.valid() || !options.stall_limit.valid() || options.stall_limit == Duration{}) {
        return bad_option("retry_delay must not be negative, and stall_limit must be positive");
    }
    if (auto named = site::check_channel_name(options.channel); !named) return named.error();
    if (options.url.empty() && !options.mirrors.empty()) return bad_option("mirrors needs a url");
    if (!options.url.empty()) {
        if (options.keys.empty()) return bad_option("keys is empty, so no release could be trusted");
        if (auto sound = check_place(options.url, options); !sound) return sound.error();
    }
    for (const std::string& mirror : options.mirrors) {
        if (auto sound = check_place(mirror, options); !sound) return sound.error();
    }
    Result<std::vector<site::PublicKey>> keys = site::parse_public_key_list(options.keys);
    if (!keys) return keys.error().within("LiveOptions::keys");
    return keys;
}

}  // namespace

Client::Client(const LiveOptions& options, std::shared_ptr<Disk> disk)
    : http_(options.http),
      folder_host_(std::make_unique<FolderHost>()),
      max_bytes_(options.max_bytes),
      pump_(std::make_shared<Pump>(options.background, options.executor, options.clock,
                                   [this](StepReport& report) { step(report); })),
      folder_(std::move(disk), options.pack.memory),
      store_(folder_, options),
      content_(store_.index(), options.pack),
      downloader_(std::make_shared<Downloader>(hosts_of(options), options, pump_)),
      jobs_(pump_) {}

Client::~Client() {
    pump_->stop();
    downloader_->stop();
}

std::vector<Host> Client::hosts_of(const LiveOptions& options) const {
    std::vector<std::string> places = options.mirrors;
    if (!options.url.empty()) places.insert(places.begin(), options.url);
    std::vector<Host> hosts;
    for (std::string& place : places) {
        if (!is_url(place)) {
            hosts.push_back({lasting_path(place), folder_host_.get(), true});
            continue;
        }
        while (place.ends_with('/')) place.pop_back();
        hosts.push_back({std::move(place), http_.get()});
    }
    return hosts;
}

Result<std::shared_ptr<Client>> Client::open(const LiveOptions& options, std::shared_ptr<Disk> disk) {
    Result<std::vector<site::PublicKey>> keys = check_options(options);
    if (!keys) return keys.error();
    auto client = std::make_shared<Client>(options, std::move(disk));
    if (auto opened = client->content_.open_shipped(options.shipped.utf8(), options.pack); !opened)
        return opened.error();
    client->trust_.emplace(*std::move(keys), options.channel, *client->content_.shipped());
    client->shelf_.start_with(client->choose_release());
    client->recovery_ = client->store_.recover();
    client->loads_.emplace(client->parts(), client->pump_);
    client->cleaner_.emplace(client->parts(), *client->loads_, client->pump_);
    client->pump_->wake();
    return client;
}

std::shared_ptr<Release> Client::choose_release() {
    // The lease comes first, so that no other copy deletes what is chosen.
    const Result<std::vector<DiskEntry>> files = folder_.list();
    const auto is_lock = [](const DiskEntry& file) { return file.name == Folder::lock_name; };
    if (downloader_->has_host() || (files && std::ranges::any_of(*files, is_lock))) (void)folder_.join();
    const Result<State> state = folder_.read_state();
    (void)store_.scan().run();
    if (!state || !state->current || !trust_->beats_shipped(*state->current)) return content_.shipped();
    Result<site::ReleaseCatalog> catalog = folder_.load_catalog(state->current->release.id);
    if (!catalog) return content_.shipped();
    const std::shared_ptr<Release> release = *content_.make_release(*std::move(catalog), *state->current).run();
    return content_.is_whole(*release) ? release : content_.shipped();
}

void Client::step(StepReport& report) {
    if (recovery_) {
        recovery_.step();
        if (recovery_.done()) recovery_ = {};
        report.worked = true;
        return;
    }
    loads_->step(report);
    jobs_.step(report);
    cleaner_->step(report);
    downloader_->step(report);
}

}  // namespace larder::internal::live
