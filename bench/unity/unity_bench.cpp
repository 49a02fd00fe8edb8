// Reading Unity builds on one thread against only decompressing them, and finding duplicates on every core.
#include "generated_build.hpp"
#include "harness.hpp"
#include "unity/counting_memory.hpp"
#include "unity/duplicates.hpp"
#include "unity/json.hpp"
#include "unity/source.hpp"

#include <lz4.h>
#include <lzma.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

namespace larder::bench {
namespace {

using namespace internal::unity;

/// A bundle in memory, with its blocks already found.
struct PackedBundle {
    Bytes file;
    std::vector<Block> blocks;
};

void decode_lzma(const Block& block, const std::uint8_t* stored, std::uint8_t* plain) {
    std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}}};
    lzma_stream stream{};
    require(lzma_properties_decode(filters.data(), nullptr, stored, 5) == LZMA_OK &&
                lzma_raw_decoder(&stream, filters.data()) == LZMA_OK,
            "liblzma takes the block");
    const std::size_t header = block.codec == Codec::lzma_file ? 13 : 5;
    stream.next_in = stored + header;
    stream.avail_in = block.stored_size - header;
    stream.next_out = plain;
    stream.avail_out = block.plain_size;
    require(lzma_code(&stream, LZMA_RUN) <= LZMA_STREAM_END && stream.avail_out == 0, "liblzma fills the block");
    lzma_end(&stream);
    std::free(filters[0].options);
}

/// The codec libraries alone, from memory into a buffer that is used again.
void decompress(const std::vector<PackedBundle>& bundles, std::vector<std::uint8_t>& plain) {
    for (const PackedBundle& bundle : bundles) {
        for (const Block& block : bundle.blocks) {
            const char* stored = bundle.file.text().data() + block.stored_offset;
            plain.resize(std::max<std::size_t>(plain.size(), block.plain_size));
            if (block.codec == Codec::lz4 || block.codec == Codec::lz4hc) {
                require(
                    LZ4_decompress_safe(stored, reinterpret_cast<char*>(plain.data()),
                                        static_cast<int>(block.stored_size), static_cast<int>(block.plain_size)) > 0,
                    "LZ4 takes the block");
            } else if (block.codec != Codec::stored) {
                decode_lzma(block, reinterpret_cast<const std::uint8_t*>(stored), plain.data());
            }
        }
    }
}

/// Opens all the bundles of each build in turn, and calls `visit` for each.
template <class Visit>
void for_each_open_bundle(const std::vector<std::string>& builds, const Visit& visit) {
    for (const std::string& path : builds) {
        BuildSource source{path, {.threads = 1}};
        std::map<std::size_t, std::shared_ptr<const Bundle>> open;
        for (std::size_t index = 0; index < source.build().size(); ++index) {
            if (source.build().folder().bundles()[index].present) open[index] = source.build().open(index);
        }
        for (const auto& [index, bundle] : open) visit(source, index, bundle);
    }
}

/// Takes each field's value, and each byte of every string, array and streamed payload.
struct Summing : FieldVisitor {
    static constexpr bool decodes = true;

    template <class Number>
    void number(Number value) {
        sum += std::hash<Number>{}(value);
        ++fields;
    }
    void text(std::string_view value) { bytes(std::as_bytes(std::span{value})); }
    void bytes(ByteSpan value) { number(sum_bytes(value)); }
    void reference(Reference value) { number(value.file_id ^ value.path_id); }

    std::uint64_t sum = 0;
    std::size_t fields = 0;
};

void read_payload_entries(const Bundle& bundle, Summing& visitor) {
    for (const Entry& entry : bundle.archive().entries()) {
        if (!entry.serialized) visitor.bytes(bundle.stream().read(entry.extent));
    }
}

void measure(const std::vector<std::string>& builds) {
    std::vector<PackedBundle> packed;
    std::size_t objects = 0;
    for_each_open_bundle(builds, [&](BuildSource& source, std::size_t, const auto& bundle) {
        packed.push_back(
            {*internal::read_file(internal::join_path(source.name(), bundle->name())), bundle->stream().blocks()});
        objects += bundle->objects().size();
    });

    const auto list = [&] {
        std::size_t listed = 0;
        for_each_open_bundle(builds, [&](BuildSource& source, std::size_t, const auto& bundle) {
            listed += source.objects(bundle->name())->size();
        });
        require(listed == objects, "every object is listed");
    };
    Summing visitor;
    const auto read_fields = [&](bool as_json) {
        visitor.fields = 0;
        for_each_open_bundle(builds, [&](BuildSource& source, std::size_t index, const auto& bundle) {
            JsonReader reader{source.build(), index, *bundle};
            for (const Object object : bundle->objects()) {
                const ObjectData data = bundle->read(object);
                if (object.entry->type->tree() == nullptr) {
                    visitor.bytes(data.bytes);
                } else if (as_json) {
                    require(reader.read(object, data).is_object(), "every object becomes JSON");
                } else {
                    walk_object(data, visitor);
                }
            }
            read_payload_entries(*bundle, visitor);
        });
    };

    std::vector<std::uint8_t> plain;
    const auto times =
        interleaved_medians(15, {[&] { return seconds([&] { decompress(packed, plain); }); },
                                 [&] { return seconds(list); }, [&] { return seconds([&] { read_fields(true); }); },
                                 [&] { return seconds([&] { read_fields(false); }); }});
    std::printf("unity: %zu bundles, %zu objects, %zu fields\n", packed.size(), objects, visitor.fields);
    report_at_most("unity: decompress with liblzma and LZ4 alone", times[0] * 1000, "ms");
    report_at_most("unity: open, and list every object", times[1] / times[0], "x decompressing", 1.3);
    report_at_most("unity: open, and read every field", times[3] / times[0], "x decompressing", 2);
    report_at_most("unity: open, and make every object's JSON", times[2] / times[0], "x decompressing");
}

void measure_reading() {
    const char* corpus = std::getenv("LARDER_CORPUS");
    const std::string root = internal::join_path(corpus != nullptr ? corpus : "", "unity");
    const auto entries = internal::list_folder(root);
    if (corpus == nullptr || !entries) {
        std::puts("unity: reading a generated build; for real ones, put them in $LARDER_CORPUS/unity");
        return measure({GeneratedBuild{16}.path});
    }
    std::vector<std::string> builds;
    for (const internal::FolderEntry& entry : *entries) {
        if (const std::string path = internal::join_path(root, entry.name); is_unity_build(path))
            builds.push_back(path);
    }
    measure(builds);
}

void measure_duplicates() {
    constexpr int bundles = 128;
    const GeneratedBuild build{bundles};
    test::unity::CountingMemory memory;
    const auto run = [&](unsigned threads) {
        return seconds([&] {
            BuildSource source{build.path, {.memory = &memory, .threads = threads}};
            require(find_duplicates(source.build()).groups.size() == bundles / 2, "every shared texture is found");
        });
    };
    const auto times = interleaved_medians(5, {[&] { return run(0); }, [&] { return run(1); }});
    const unsigned cores = std::thread::hardware_concurrency();
    report_speedup("unity: dups in 128 bundles, on " + std::to_string(cores) + " cores", times[0], "one thread",
                   times[1]);
    report_at_most("unity: dups, most decompressed at once",
                   static_cast<double>(memory.peak) * bundles / static_cast<double>(build.plain_size), "bundles",
                   1.25 * cores);
}

const Case unity_read{"unity/read", measure_reading};
const Case unity_duplicates{"unity/dups", measure_duplicates};

}  // namespace
}  // namespace larder::bench
