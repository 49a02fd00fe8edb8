// Opening an archive of very many entries and finding one of them, beside libzip.
#include "builder/bundle_writer.hpp"
#include "builder/catalog_writer.hpp"
#include "pack/games.hpp"

#include <larder/pack.hpp>

#include <zip.h>

#include <algorithm>
#include <filesystem>

namespace larder::bench {
namespace {

std::vector<std::string> many_addresses(std::size_t count) {
    std::vector<std::string> addresses;
    addresses.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        addresses.push_back("levels/zone" + std::to_string(index / 1000) + "/prop_" + std::to_string(index) + ".png");
    }
    std::ranges::sort(addresses);
    return addresses;
}

/// Each entry holds its own address. The builder's writers are called directly, to spare the disk a million files.
void write_pack(const std::vector<std::string>& addresses, const Scratch& folder) {
    using namespace internal::builder;
    PackedBundle bundle{"levels"};
    const internal::File file = must(internal::File::create(folder / "new"));
    BundleWriter writer{file, bundle};
    for (const std::string& address : addresses) {
        const EncodedChunk chunk = EncodedChunk::stored(std::as_bytes(std::span{address}));
        require(static_cast<bool>(writer.add(chunk)), "the bundle is written");
        writer.end_blob({address.size(), chunk.hash});
    }
    require(static_cast<bool>(writer.finish()), "the bundle is written");
    std::filesystem::rename(folder / "new", folder / bundle.file_name());

    CatalogWriter catalog;
    catalog.add_bundle(bundle, {});
    for (std::uint32_t index = 0; index < addresses.size(); ++index) catalog.add_asset(addresses[index], 0, index, {});
    require(internal::write_file(folder / std::string{pack_catalog_name}, must(catalog.finish())) &&
                must(verify_pack(folder.path(), {.pack = {}})).damage.empty(),
            "the pack is whole");
}

void write_zip(const std::vector<std::string>& addresses, const std::string& path) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    require(archive != nullptr, "libzip creates " + path);
    for (const std::string& address : addresses) {
        zip_source_t* source = zip_source_buffer(archive, address.data(), address.size(), 0);
        const zip_int64_t index = zip_file_add(archive, address.c_str(), source, ZIP_FL_ENC_UTF_8);
        require(index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0, "libzip adds a file");
    }
    require(zip_close(archive) == 0, "libzip writes " + path);
}

void mount(std::size_t count, const std::string& count_text, int rounds) {
    const std::vector<std::string> addresses = many_addresses(count);
    const Scratch pack{"mount"};
    write_pack(addresses, pack);
    const std::string zip = data_path("entries-" + std::to_string(count) + ".zip");
    if (!std::filesystem::exists(zip)) write_zip(addresses, zip);

    const std::string& wanted = addresses[count / 2];
    const auto ours = [&] {
        std::shared_ptr<Source> source;
        return seconds([&] {
            source = must(open_pack(pack.path()));
            must(source->find(wanted, {}));
        });
    };
    const auto theirs = [&] {
        zip_t* archive = nullptr;
        const double time = seconds([&] {
            archive = zip_open(zip.c_str(), ZIP_RDONLY, nullptr);
            require(archive != nullptr && zip_name_locate(archive, wanted.c_str(), 0) >= 0, "libzip finds the entry");
        });
        zip_discard(archive);
        return time;
    };
    const auto times = interleaved_medians(rounds, {ours, theirs});
    report_speedup("Mount " + count_text + " entries", times[0], "libzip", times[1], 30);
}

const Case mount_case{"pack/mount", [] {
                          mount(100'000, "100,000", 9);
                          mount(1'000'000, "1,000,000", 3);
                      }};

}  // namespace
}  // namespace larder::bench
