#include "generated_build.hpp"

#include "core/platform/files.hpp"
#include "harness.hpp"
#include "unity/samples.hpp"

#include <random>

namespace larder::bench {
namespace {

using namespace test::unity;

std::string picture(int seed) {
    constexpr std::size_t size = 256U << 10U;
    std::mt19937 random{static_cast<unsigned>(seed)};
    std::string pixels;
    while (pixels.size() < size) pixels.append(1 + random() % 16, static_cast<char>(random()));
    return pixels.substr(0, size);
}

std::vector<EntrySpec> generated_entries(int number) {
    BundleSpec bundle{.name = std::to_string(number),
                      .assets = {{"assets/thing.prefab", 10, {pointer("", 2), pointer("", 3)}}}};
    bundle.file.objects = {texture(2, "own", 256, picture(-1 - number)),
                           texture(3, "shared", 256, picture(number / 2))};
    NodeSpec root{.id = 10, .name = "root"};
    for (int id = 12; id < 210; id += 2) {
        add_node(bundle.file.objects, {.id = id, .name = "part", .parent = root.id});
        root.children.push_back(id);
    }
    add_node(bundle.file.objects, root);
    return bundle.entries();
}

}  // namespace

GeneratedBuild::GeneratedBuild(int bundles) : path(data_path("unity-" + std::to_string(bundles))) {
    require(static_cast<bool>(internal::create_folders(path)), "the scratch folder can be made");
    for (int number = 0; number < bundles; ++number) {
        const std::vector<EntrySpec> entries = generated_entries(number);
        const std::string file = write_archive(entries, {.codec = ArchiveSpec::lzma});
        const std::string name = internal::join_path(path, std::to_string(number));
        require(static_cast<bool>(internal::write_file(name, std::as_bytes(std::span{file}))),
                "a bundle can be written");
        plain_size += entries[0].bytes.size();
    }
}

GeneratedBuild::~GeneratedBuild() {
    std::error_code ignored;
    std::filesystem::remove_all(internal::to_native(path), ignored);
}

}  // namespace larder::bench
