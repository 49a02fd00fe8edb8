// The input becomes the chunks of one asset, in a bundle and a catalog whose hashes are all right. It is the plain size
// of the last chunk (4 bytes), and then for each chunk a codec (1 byte), a stored size (2 bytes) and the stored bytes.
#include "builder/catalog_writer.hpp"
#include "pack/memory_pack.hpp"

namespace {

using namespace larder;
using namespace larder::internal::pack;

/// Gives zeros at the end of the input.
template <class Number>
Number take_number(std::string_view& input) {
    std::array<char, sizeof(Number)> bytes{};
    input.remove_prefix(input.copy(bytes.data(), bytes.size()));
    return std::bit_cast<Number>(bytes);
}

void fill_pack(test::MemoryPack& pack, std::string_view input) {
    constexpr std::size_t most_chunks = 4;
    const std::size_t last_size = take_number<std::uint32_t>(input) % chunk_size;
    internal::builder::PackedBundle bundle{"fuzzed"};
    internal::builder::Blob& blob = bundle.blobs.emplace_back();
    std::string file(sizeof(FileHeader), '\0');
    while (blob.chunks.size() < most_chunks) {
        const auto codec = static_cast<ChunkCodec>(take_number<std::uint8_t>(input) % 3);
        const auto size = take_number<std::uint16_t>(input);
        const std::string_view stored = input.substr(0, size);
        if (stored.empty()) break;
        input.remove_prefix(stored.size());
        blob.content.size = blob.chunks.size() * chunk_size + (last_size == 0 ? chunk_size : last_size);
        blob.chunks.push_back({file.size(), hash_text(stored), static_cast<std::uint32_t>(stored.size()), codec});
        file += stored;
    }
    bundle.size = file.size();
    bundle.hash = hash_text(std::string_view{file}.substr(sizeof(FileHeader)));
    const FileHeader header = bundle.header();
    std::memcpy(file.data(), &header, sizeof header);
    pack.files[bundle.file_name()] = file;

    internal::builder::CatalogWriter writer;
    writer.add_bundle(bundle, {});
    writer.add_asset("asset", 0, 0, {});
    const std::vector<std::byte> catalog = *writer.finish();
    pack.catalog() = Bytes{catalog, nullptr}.text();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    test::MemoryPack pack;
    fill_pack(pack, {reinterpret_cast<const char*>(data), size});
    const std::shared_ptr<Source> mapped = *pack.open(PackAccess::mapped);
    const std::shared_ptr<Source> ranged = *pack.open(PackAccess::ranged);

    // However the asset is read, the answers must agree.
    const Result<ReadData> whole = mapped->read_now("asset");
    const Result<ReadData> same = ranged->read_now("asset");
    const Result<ReadData> tail = ranged->read_now("asset", {1});
    const bool agree = whole ? same && tail && same->bytes.text() == whole->bytes.text() &&
                                   tail->bytes.text() == whole->bytes.slice(1).text()
                             : !same && whole.error().code() == ErrorCode::corrupt;
    if (!agree) detail::abort_with("two reads of one asset disagree");
    return 0;
}
