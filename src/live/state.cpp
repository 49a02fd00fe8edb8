#include "live/state.hpp"

#include "pack/hash.hpp"
#include "site/wire.hpp"

namespace larder::internal::live {
namespace {

constexpr pack::Magic state_magic{'L', 'A', 'R', 'D', 'R', 'S', 'T', 'A'};
constexpr std::size_t longest_list = std::size_t{1} << 20;

void write_stamps(site::WireWriter& writer, std::span<const Stamp> stamps) {
    writer.number(stamps.size());
    for (const Stamp& stamp : stamps) {
        writer.text(stamp.channel);
        writer.fixed(stamp.signer);
        writer.number(stamp.release.sequence);
        writer.fixed(stamp.release.id);
        writer.number(stamp.release.catalog.size);
        writer.fixed(stamp.release.catalog.digest);
        writer.fixed(stamp.shipped_hash);
    }
}

std::vector<Stamp> read_stamps(site::WireReader& reader, std::size_t most) {
    std::vector<Stamp> stamps;
    for (std::size_t left = reader.count(most); left > 0 && reader.intact(); --left) {
        Stamp& stamp = stamps.emplace_back();
        stamp.channel = reader.text();
        stamp.signer = reader.fixed<site::PublicKey>();
        stamp.release.sequence = reader.number();
        stamp.release.id = reader.fixed<site::Digest>();
        stamp.release.catalog.size = reader.number_up_to(site::max_catalog_size);
        stamp.release.catalog.digest = reader.fixed<site::Digest>();
        stamp.shipped_hash = reader.fixed<std::uint64_t>();
        reader.require(stamp.release.catalog.size > 0);
    }
    return stamps;
}

}  // namespace

const Stamp* State::newest_of(std::string_view channel) const {
    const auto found = std::ranges::find(newest, channel, &Stamp::channel);
    return found != newest.end() ? &*found : nullptr;
}

void State::set_newest(const Stamp& stamp) {
    std::erase_if(newest, [&](const Stamp& other) { return other.channel == stamp.channel; });
    newest.push_back(stamp);
}

std::vector<std::byte> write_state(const State& state) {
    site::WireWriter writer;
    writer.fixed(state_magic);
    writer.fixed(site::first_version);
    for (const std::optional<Stamp>* stamp : {&state.current, &state.pending}) {
        write_stamps(writer, *stamp ? std::span{&**stamp, 1} : std::span<const Stamp>{});
    }
    write_stamps(writer, state.newest);
    writer.number(state.retired.size());
    for (const site::PublicKey& key : state.retired) writer.fixed(key);
    for (const auto* names : {&state.pins.globs, &state.pins.bundles, &state.pins.labels}) {
        writer.number(names->size());
        for (const std::string& name : *names) writer.text(name);
    }
    writer.fixed(pack::hash_bytes(writer.bytes()));
    return std::move(writer).take();
}

Result<State> parse_state(std::span<const std::byte> file) {
    site::WireReader reader{file};
    if (auto known = site::read_file_start(reader, state_magic, "state file"); !known) return known.error();
    State state;
    for (std::optional<Stamp>* stamp : {&state.current, &state.pending}) {
        for (Stamp& only : read_stamps(reader, 1)) *stamp = std::move(only);
    }
    state.newest = read_stamps(reader, longest_list);
    for (std::size_t left = reader.count(longest_list); left > 0 && reader.intact(); --left) {
        state.retired.push_back(reader.fixed<site::PublicKey>());
    }
    for (auto* names : {&state.pins.globs, &state.pins.bundles, &state.pins.labels}) {
        for (std::size_t left = reader.count(longest_list); left > 0 && reader.intact(); --left) {
            names->emplace_back(reader.text());
        }
    }
    const std::uint64_t hash = pack::hash_bytes(file.first(file.size() - reader.rest().size()));
    if (reader.fixed<std::uint64_t>() != hash || !reader.is_finished()) return site::malformed_part("the state");
    return state;
}

}  // namespace larder::internal::live
