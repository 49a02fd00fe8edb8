// Writes the sample build that the example runs on, and the fuzzer's seeds, into the source tree given.
#include "catalog_writer.hpp"
#include "core/platform/files.hpp"
#include "samples.hpp"

#include <cstdio>

int main(int argc, char** argv) {
    using namespace larder::test::unity;
    if (argc != 2) return std::fputs("usage: write_unity_samples SOURCE_TREE\n", stderr), 2;
    std::map<std::string, std::string> files;
    for (const auto& [name, bytes] : sample_build()) files["tests/unity/fixtures/sample/" + name] = bytes;

    // Mutations get furthest in what is not compressed.
    const ArchiveSpec plain{.codec = ArchiveSpec::stored, .flags = 0x40};
    const std::string seeds = "fuzz/seeds/unity/";
    for (BundleSpec bundle : sample_bundles()) {
        bundle.archive = plain;
        files[seeds + bundle.name] = bundle.bytes();
    }
    for (const int version : {1, 2}) {
        files[seeds + "registry" + std::to_string(version)] =
            BundleSpec{
                .name = "shapes", .assets = {{"shapes", 2}}, .file = file_with_registry(version), .archive = plain}
                .bytes();
    }
    BundleSpec old = sample_bundles()[0];
    old.file.version = 15;
    old.file.type_trees = false;
    files[seeds + "raw_without_trees"] = write_archive(old.entries(), {.signature = "UnityRaw", .format = 3});
    files[seeds + "web"] = write_archive(old.entries(), {.signature = "UnityWeb", .format = 3});
    files[seeds + "lz4"] = write_archive(old.entries(), {.block_size = 200});
    files[seeds + "scene"] = write_archive(sample_scene(), plain);
    files[seeds + "manifest"] = write_archive(manifest_bundle({{"a", {"b"}}, {"b", {}}}).entries(), plain);
    files[seeds + "build_text"] = build_manifest_text({{"a", {"b"}}, {"b", {}}});
    files[seeds + "bundle_text"] = bundle_manifest_text(old, {"b"});
    BundleSpec newest = sample_bundles()[0];
    newest.file.version = 23;
    files[seeds + "version23_behind_offset"] = std::string(32, '\0') + write_archive(newest.entries(), plain);
    files[seeds + "scriptable_text"] =
        "ManifestFileVersion: 1\nCompatibilityAssetBundleManifest:\n  AssetBundleInfos:\n    Info_0:\n      Name: a\n"
        "      Hash: ab\n      CRC: 7\n      Dependencies: {}\n        Dependency_0: b\n";

    const CatalogSpec catalog = sample_catalog();
    for (const auto& [name, bytes] : sample_catalog_bundles())
        files["tests/unity/fixtures/addressables/" + name] = bytes;
    files["tests/unity/fixtures/addressables/catalog.bin"] = write_binary_catalog(catalog, 2);
    const std::string catalog_seeds = "fuzz/seeds/unity_catalog/";
    for (const int version : {1, 2, 3}) {
        files[catalog_seeds + "binary" + std::to_string(version)] = write_binary_catalog(catalog, version);
    }
    files[catalog_seeds + "json"] = write_json_catalog(catalog);
    files[catalog_seeds + "old_json"] = write_json_catalog(catalog, {.prefixes = true, .key_table = true});

    for (const auto& [name, bytes] : files) {
        const std::string path = larder::internal::join_path(argv[1], name);
        auto written = larder::internal::create_folders(path.substr(0, path.rfind('/')));
        if (written) written = larder::internal::write_file(path, std::as_bytes(std::span{bytes}));
        if (!written) return std::fprintf(stderr, "%s\n", written.error().message().c_str()), 1;
    }
}
