#include "assets/inspection.hpp"

#include <larder/core/address.hpp>

#include "assets/workers/job.hpp"

#include <algorithm>
#include <unordered_map>

namespace larder {

std::string HoldChain::message() const {
    std::string text;
    switch (holder) {
        case Holder::handle:
            text = file.empty() ? "a handle" : file + ':' + std::to_string(line);
            break;
        case Holder::grace:
            text = "the grace period";
            break;
        case Holder::need:
            text = "a copy of a Need";
            break;
    }
    const char* joint = " holds ";
    for (const std::string& address : addresses) text.append(std::exchange(joint, " -> ")).append(address);
    return text;
}

namespace internal::assets {
namespace {

AssetSnapshot describe(const Record& record) {
    const Body& body = record.body;
    AssetSnapshot asset{.address = std::string{record.address()},
                        .type = body.loader != nullptr ? body.loader->type : record.job->request.type,
                        .state = record.state,
                        .bundle = body.bundle != nullptr ? body.bundle->first.second : std::string{},
                        .handles = record.handles(),
                        .bytes = body.cost,
                        .version = record.version,
                        .read_time = std::chrono::microseconds{body.timings.read_us},
                        .decode_time = std::chrono::microseconds{body.timings.decode_us},
                        .finish_time = std::chrono::microseconds{body.timings.finish_us}};
    if (record.job != nullptr && record.job->ranking.rank.priority != unrequested) {
        asset.priority = as_int(record.job->ranking.rank.priority);
    }
    if (record.extras) asset.error = record.extras->error;
    for (const Link* link = record.dependants; link != nullptr; link = link->next_dependant) {
        const Record& owner = link->owner();
        if (owner.kind == Record::Kind::pin || owner.kind == Record::Kind::alias) {
            asset.handles += owner.handles();
            for (const Link* next = owner.dependants; next != nullptr; next = next->next_dependant) ++asset.dependants;
        } else {
            ++asset.dependants;
        }
    }
    return asset;
}

/// The ways in which `record` is held other than by a dependant, as chains with no addresses yet.
std::vector<HoldChain> holders_of(const Record& record) {
    std::vector<HoldChain> holders;
    std::size_t untracked = record.handles();
    if (untracked == 0 && record.dependants == nullptr && record.original() == nullptr) {
        holders.push_back({record.held() ? HoldChain::Holder::need : HoldChain::Holder::grace});
    }
    if (record.extras) {
        for (const detail::RequestSite& site : record.extras->sites) {
            const std::size_t handles = site.handles.load(std::memory_order_relaxed);
            if (handles > 0) holders.push_back({HoldChain::Holder::handle, site.file, site.line});
            untracked -= std::min(untracked, handles);
        }
    }
    if (untracked > 0) holders.push_back({HoldChain::Holder::handle});
    return holders;
}

}  // namespace

Snapshot take_snapshot(const Graph& graph, const Library& library) {
    Snapshot snapshot;
    for (const Record* record : graph.all()) {
        if (record->listed && record->kind == Record::Kind::asset) snapshot.assets.push_back(describe(*record));
    }
    std::ranges::sort(snapshot.assets, {},
                      [](const AssetSnapshot& asset) { return std::tie(asset.address, asset.type.name); });
    for (const auto& [id, mount] : library.mounts().entries()) {
        const std::shared_ptr<Source> source = mount && mount->settled() ? mount->source() : nullptr;
        if (!source) continue;
        for (BundleInfo& info : source->known_bundles()) {
            const Usage usage = graph.resident_in(id, info.name);
            snapshot.bundles.push_back({source->name(), std::move(info), usage.assets, usage.bytes});
        }
    }
    return snapshot;
}

std::vector<HoldChain> find_holders(const Graph& graph, std::string_view address) {
    constexpr std::size_t most_chains = 64;
    const Result<std::string> normal = normalize_address(address);
    if (!normal) return {};

    // Breadth first towards the dependants, so that each chain is a shortest one.
    std::vector<const Record*> reached;
    std::unordered_map<const Record*, const Record*> towards_asset;
    for (const Record* record : graph.all_types_of(*normal)) {
        reached.push_back(record);
        towards_asset.emplace(record, nullptr);
    }
    std::vector<HoldChain> chains;
    for (std::size_t next = 0; next < reached.size() && chains.size() < most_chains; ++next) {
        const Record& record = *reached[next];
        for (HoldChain& chain : holders_of(record)) {
            for (const Record* step = &record; step != nullptr; step = towards_asset.find(step)->second) {
                const bool repeated = !chain.addresses.empty() && chain.addresses.back() == step->address();
                if (!repeated) chain.addresses.emplace_back(step->address());
            }
            // The old and new versions of an asset, or its types, may be held in the same way.
            const auto same = [&](const HoldChain& other) {
                return std::tie(other.holder, other.file, other.line, other.addresses) ==
                       std::tie(chain.holder, chain.file, chain.line, chain.addresses);
            };
            if (chains.size() < most_chains && std::ranges::none_of(chains, same)) chains.push_back(std::move(chain));
        }
        const auto reach = [&](const Record& holder) {
            if (towards_asset.emplace(&holder, &record).second) reached.push_back(&holder);
        };
        for (const Link* link = record.dependants; link != nullptr; link = link->next_dependant) reach(link->owner());
        if (record.original() != nullptr) reach(*record.original());
    }
    return chains;
}

std::vector<std::string> describe_leaks(const std::vector<Record*>& records, bool tracked) {
    constexpr std::size_t most_lines = 20;
    std::vector<const Record*> held;
    for (const Record* record : records) {
        const bool holds_something = record->is(State::ready) || record->is(State::pending);
        if (holds_something && record->handles() > 0 && record->kind != Record::Kind::pin) held.push_back(record);
    }
    if (held.empty()) return {};
    std::vector<std::string> lines{"requests still held at shutdown: " + std::to_string(held.size()) +
                                   (tracked ? "" : " (AssetsOptions::track_requests shows where they were made)")};
    std::ranges::sort(held, {}, &Record::address);
    for (const Record* record : std::span{held}.first(std::min(held.size(), most_lines))) {
        for (HoldChain& chain : holders_of(*record)) {
            chain.addresses.emplace_back(record->address());
            lines.push_back("  " + chain.message());
        }
    }
    if (held.size() > most_lines) lines.push_back("  and " + std::to_string(held.size() - most_lines) + " more");
    return lines;
}

}  // namespace internal::assets
}  // namespace larder
