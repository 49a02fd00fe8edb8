#include "content/cook/entry.hpp"

namespace larder::internal::cook {
namespace {

constexpr std::string_view entry_magic = "LARDRCK1";

}  // namespace

std::string EntryHead::serialize(const Hash& key) const {
    RecordWriter fields;
    fields.put(key);
    fields.put_list(next, [&](const Input& input) { write_input(fields, input); });
    yield.write(fields);
    RecordWriter prefix;
    prefix.put_count(prefix_size + fields.bytes().size());
    prefix.put(hash_of(fields.bytes()));
    return std::string{entry_magic} + prefix.bytes() + fields.bytes();
}

std::uint64_t EntryHead::size_from(std::string_view prefix) {
    return prefix.starts_with(entry_magic) ? RecordReader{prefix.substr(entry_magic.size())}.get<std::uint64_t>() : 0;
}

std::optional<EntryHead> EntryHead::parse(std::string_view start, const Hash& key, std::uint64_t entry_size) {
    const std::uint64_t head_size = size_from(start);
    if (head_size < prefix_size || head_size > start.size()) return {};
    const std::string_view head = start.substr(0, static_cast<std::size_t>(head_size));
    RecordReader reader{head.substr(prefix_size - sizeof(Hash))};
    reader.require(reader.get<Hash>() == hash_of(head.substr(prefix_size)));
    reader.require(reader.get<Hash>() == key);
    EntryHead parsed{reader.get_list([&] { return read_input(reader); }), Yield::read(reader), head_size};
    reader.require(parsed.next.empty() != parsed.yield.products.empty());
    if (!reader.intact() || head_size + parsed.yield.size() != entry_size) return {};
    return parsed;
}

}  // namespace larder::internal::cook
