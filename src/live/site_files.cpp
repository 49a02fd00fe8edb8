#include "live/site_files.hpp"

#include "site/paths.hpp"

namespace larder::internal::live {
namespace {

Claimant claimant_for(std::shared_ptr<Ticket> ticket, decltype(Claimant::accept) accept) {
    // A small file that a job waits for goes before another job's bulk.
    return {.accept = std::move(accept), .ticket = std::move(ticket), .priority = std::numeric_limits<int>::max()};
}

/// Whatever is wrong with a head may be the fault of one host or one reply, unless it is signed and from the future.
Error as_rejection(const Error& error) {
    if (error.code() == ErrorCode::unsupported) return error;
    const bool is_other_file = error.code() == ErrorCode::wrong_format;
    return {ErrorCode::untrusted, error.reason() + (is_other_file ? "; is a proxy or a sign-in page answering?" : "")};
}

}  // namespace

Routine<site::Head> fetch_head(Parts parts, std::shared_ptr<Ticket> ticket) {
    if (!parts.downloader.has_host()) co_return Error{ErrorCode::invalid_argument, "LiveOptions::url is not given"};
    Result<State> state = parts.folder.read_state();
    if (!state) co_return state.error();
    site::Head head;
    const auto accept = [&](std::size_t /*index*/, const Bytes& bytes) -> Result<void> {
        Result<site::Head> read = parts.trust.read_head(bytes, *state);
        if (!read) return as_rejection(read.error());
        head = *std::move(read);
        return {};
    };
    Order order{parts.downloader, claimant_for(std::move(ticket), accept)};
    order.add_head(site::head_path(parts.trust.channel()), site::max_head_size);
    order.place();
    co_await until([&] { return order.ended(); });
    if (!order.outcome()) co_return order.outcome().error();

    if (parts.trust.retire_keys_before(head.signer, *state)) {
        const Result<void> retired =
            parts.folder.change_state([&](State& fresh) { parts.trust.retire_keys_before(head.signer, fresh); });
        if (!retired) co_return retired.error();
    }
    co_return head;
}

Routine<Bytes> fetch_sealed(Parts parts, std::string path, site::Seal seal, std::shared_ptr<Ticket> ticket) {
    if (ticket) ticket->expect(seal.size);
    Bytes file;
    const auto accept = [&](std::size_t /*index*/, const Bytes& bytes) {
        Result<void> sound = seal.check(bytes);
        // A copy, since the downloader counts its own against its memory for as long as it is held.
        if (sound) file = Bytes::copy_of(bytes.text());
        return sound;
    };
    Order order{parts.downloader, claimant_for(std::move(ticket), accept)};
    order.add(path, {0, seal.size});
    order.place();
    co_await until([&] { return order.ended(); });
    if (!order.outcome()) co_return order.outcome().error();
    co_return file;
}

Routine<site::ReleaseCatalog> fetch_catalog(Parts parts, site::Release release, std::shared_ptr<Ticket> ticket) {
    const std::string path = site::catalog_path(release);
    Routine<Bytes> fetching = fetch_sealed(parts, path, release.catalog, std::move(ticket));
    const Result<Bytes> file = co_await fetching;
    if (!file) co_return file.error();
    Result<site::ReleaseCatalog> catalog = site::read_catalog_file(*file, release);
    if (!catalog) co_return catalog.error().within(path);
    co_return catalog;
}

Routine<> make_fetchable(Parts parts, std::shared_ptr<Release> release, std::shared_ptr<Ticket> ticket) {
    if (release->best_form().can_fetch_all()) co_return success;
    if (!parts.downloader.has_host()) co_return not_downloaded();
    std::optional<site::Release> published;
    if (release->stamp) {
        published = release->stamp->release;
    } else {
        // The pack came straight from the builder, so only the head can say where its catalog is.
        Routine<site::Head> fetching = fetch_head(parts, ticket);
        const Result<site::Head> head = co_await fetching;
        if (!head) co_return head.error();
        if (head->newest.id == release->id()) published = head->newest;
        if (const site::EarlierRelease* earlier = head->patch_from(release->id())) published = earlier->release;
    }
    if (!published) co_return Error{ErrorCode::missing_bundle, "the site does not have this release; update first"};
    Routine<site::ReleaseCatalog> fetching = fetch_catalog(parts, *published, ticket);
    Result<site::ReleaseCatalog> catalog = co_await fetching;
    if (!catalog) co_return catalog.error();
    // Assets are looked up in it by their numbers in the other form.
    if (catalog->id() != release->form.id())
        co_return Error{ErrorCode::corrupt, "the site's catalog is another release's"};
    release->site_form = *std::move(catalog);
    co_return success;
}

ChunkOrder::ChunkOrder(Parts parts, std::shared_ptr<Release> release, Lane lane, Claimant claimant)
    : store_(parts.store),
      release_(std::move(release)),
      ticket_(claimant.ticket),
      lane_(lane),
      order_(parts.downloader, accepting(std::move(claimant))) {}

Claimant ChunkOrder::accepting(Claimant claimant) {
    claimant.accept = [this](std::size_t index, const Bytes& bytes) { return accept(wanted_[index], bytes); };
    return claimant;
}

std::uint64_t ChunkOrder::add(std::uint32_t asset) {
    const pack::Catalog& catalog = release_->best_form().catalog();
    const pack::AssetRecord record = catalog.assets()[asset];
    if (std::exchange(last_bundle_, record.bundle) != record.bundle) {
        last_path_ = site::bundle_path(catalog.bundles()[record.bundle]);
    }
    const std::size_t first = wanted_.size();
    std::uint64_t size = 0;
    for (std::uint32_t number = 0; number < pack::chunk_count(record.size); ++number) {
        if (store_.index().has({AssetKey::of(record), number})) continue;
        const pack::ChunkRecord chunk = catalog.chunk(record, number);
        order_.add(last_path_, {chunk.offset, chunk.stored_size});
        wanted_.push_back({asset, number});
        size += chunk.stored_size;
    }
    // A chunk is compressed only if that makes it smaller.
    for (Wanted& wanted : std::span{wanted_}.subspan(first)) wanted.keep_together = size == record.size;
    return size;
}

Result<void> ChunkOrder::accept(const Wanted& wanted, const Bytes& bytes) {
    const site::ReleaseCatalog& form = release_->best_form();
    const pack::AssetRecord asset = form.catalog().assets()[wanted.asset];
    const ChunkKey key{AssetKey::of(asset), wanted.number};
    if (!store_.index().has(key)) {
        if (auto sound = form.chunk_seal(asset, wanted.number).check(bytes); !sound) return sound;
        const pack::ChunkRecord chunk = form.catalog().chunk(asset, wanted.number);
        if (auto put = store_.put(lane_, {key, chunk.codec, bytes, chunk.hash, wanted.keep_together}); !put) return put;
    }
    if (ticket_) ticket_->count_written(footprint(bytes.size()));
    return {};
}

}  // namespace larder::internal::live
