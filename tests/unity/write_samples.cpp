// Writes the sample build that the example runs on, and the fuzzer's seeds, into the source tree given.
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

    for (const auto& [name, bytes] : files) {
        const std::string path = larder::internal::join_path(argv[1], name);
        auto written = larder::internal::create_folders(path.substr(0, path.rfind('/')));
        if (written) written = larder::internal::write_file(path, std::as_bytes(std::span{bytes}));
        if (!written) return std::fprintf(stderr, "%s\n", written.error().message().c_str()), 1;
    }
}
