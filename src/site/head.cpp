#include "site/head.hpp"

#include "core/text.hpp"
#include "pack/sections.hpp"
#include "site/wire.hpp"

#include <algorithm>

namespace larder::internal::site {
namespace {

constexpr std::string_view signature_domain = "Larder channel head\n";
constexpr std::size_t signer_offset = sizeof(pack::Magic) + sizeof(std::uint32_t);
constexpr std::size_t smallest_head = signer_offset + sizeof(PublicKey) + sizeof(Signature);
constexpr std::uint64_t max_patch_size = std::uint64_t{1} << 48;

std::vector<std::byte> message_for(ByteSpan unsigned_head) {
    WireWriter message;
    message.raw(std::as_bytes(std::span{signature_domain}));
    message.raw(unsigned_head);
    return std::move(message).take();
}

void write_seal(WireWriter& writer, const Seal& seal) {
    writer.number(seal.size);
    writer.fixed(seal.digest);
}

Seal read_seal(WireReader& reader) {
    const Seal seal{reader.number_up_to(max_catalog_size), reader.fixed<Digest>()};
    reader.require(seal.size > 0);
    return seal;
}

void write_release(WireWriter& writer, const Release& release) {
    writer.number(release.sequence);
    writer.number(release.shipped ? 1 : 0);
    writer.fixed(release.id);
    write_seal(writer, release.catalog);
}

Release read_release(WireReader& reader) {
    Release release;
    release.sequence = reader.number();
    release.shipped = (reader.number() & 1) != 0;
    release.id = reader.fixed<Digest>();
    release.catalog = read_seal(reader);
    reader.require(release.sequence > 0);
    return release;
}

/// The key that the file names, if that key has signed it.
Result<PublicKey> signer_of(ByteSpan file) {
    if (file.size() < sizeof head_magic || pack::record_at<pack::Magic>(file.data()) != head_magic) {
        return Error{ErrorCode::wrong_format, "not a Larder head"};
    }
    if (file.size() >= smallest_head && file.size() <= max_head_size) {
        const auto signer = pack::record_at<PublicKey>(file.data() + signer_offset);
        const ByteSpan body = file.first(file.size() - sizeof(Signature));
        if (signer.has_signed(message_for(body), pack::record_at<Signature>(file.data() + body.size()))) return signer;
    }
    return Error{ErrorCode::untrusted, "its signature does not match, so it was cut short or altered"};
}

}  // namespace

const EarlierRelease* Head::patch_from(const Digest& id) const noexcept {
    const auto found = std::ranges::find(earlier, id, [](const EarlierRelease& from) { return from.release.id; });
    return found != earlier.end() ? &*found : nullptr;
}

Result<void> check_channel_name(std::string_view channel) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
    if (!channel.empty() && channel.size() <= 64 && channel.find_first_not_of(allowed) == std::string_view::npos &&
        channel.find_first_of(".-_") != 0) {
        return {};
    }
    return Error{
        ErrorCode::invalid_argument,
        "\"" + printable(channel.substr(0, 80)) +
            "\" cannot name a channel; use up to 64 of a-z, 0-9, '.', '-' and '_', starting with a letter or digit"};
}

Bytes write_head(const Head& head, const PrivateKey& key) {
    WireWriter writer;
    writer.fixed(head_magic);
    writer.fixed(first_version);
    writer.fixed(key.public_key().bytes);
    writer.text(head.channel);
    write_release(writer, head.newest);
    writer.number(head.earlier.size());
    for (const EarlierRelease& from : head.earlier) {
        write_release(writer, from.release);
        write_seal(writer, from.index);
        writer.number(from.patch_size);
    }
    writer.fixed(key.sign(message_for(writer.bytes())));
    return pack::share(std::move(writer).take());
}

Result<Head> read_head(ByteSpan file, std::span<const PublicKey> trusted, std::string_view channel) {
    const Result<PublicKey> signer = signer_of(file);
    if (!signer) return signer.error();
    if (std::ranges::find(trusted, *signer) == trusted.end()) {
        return Error{ErrorCode::untrusted, "it is signed by a key that is not trusted: " + signer->text()};
    }
    Result<Head> head = parse_head(file);
    if (head && head->channel != channel) {
        return Error{ErrorCode::untrusted, "it is the head of the channel \"" + head->channel + "\", and not of \"" +
                                               printable(channel) + '"'};
    }
    return head;
}

Result<Head> read_own_head(ByteSpan file) {
    if (const Result<PublicKey> signer = signer_of(file); !signer) return signer.error();
    return parse_head(file);
}

Result<Head> parse_head(ByteSpan file) {
    WireReader reader{file.first(file.size() - std::min(file.size(), sizeof(Signature)))};
    if (auto known = read_file_start(reader, head_magic, "head"); !known) return known.error();
    Head head;
    head.signer = reader.fixed<PublicKey>();
    head.channel = reader.text();
    reader.require(static_cast<bool>(check_channel_name(head.channel)));
    head.newest = read_release(reader);
    std::uint64_t later = head.newest.sequence;
    for (std::size_t left = reader.count(max_earlier_releases); left > 0 && reader.intact(); --left) {
        const EarlierRelease from{read_release(reader), read_seal(reader), reader.number_up_to(max_patch_size)};
        reader.require(from.release.sequence < later && from.index.size <= from.patch_size &&
                       from.release.id != head.newest.id && head.patch_from(from.release.id) == nullptr);
        later = from.release.sequence;
        head.earlier.push_back(from);
    }
    // What follows is for later versions of Larder, which can so add to the head without shutting out earlier games.
    if (!reader.intact()) return malformed_part("the head");
    return head;
}

}  // namespace larder::internal::site
