// Reads the input as a text manifest, and as a bundle in every way that the library and the command can.
#include <larder/scene/scene.hpp>

#include "core/platform/files.hpp"
#include "unity/duplicates.hpp"
#include "unity/extract.hpp"
#include "unity/hierarchy.hpp"
#include "unity/json.hpp"
#include "unity/source.hpp"
#include "unity/verify.hpp"

#include <cstdlib>
#include <random>

namespace {

using namespace larder;
using namespace larder::internal::unity;

struct ScratchFile {
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("larder-unity-" + std::to_string(std::random_device{}()));
};

template <class Work>
void may_fail(const Work& work) {
    static_cast<void>(attempt(work));
}

void read_assets(BuildSource& source) {
    source.list([&](const AssetInfo& asset) {
        const Result<ReadData> data = source.read_now(asset.address);
        if (data && data->bytes.size() != asset.size) std::abort();
        static_cast<void>(source.edges(asset.address));
        may_fail([&] { prefab_document(source.build(), look_up(source.build(), asset.address, type_id<Prefab>())); });
        may_fail([&] { scene_document(source.build(), look_up(source.build(), asset.address, type_id<Scene>())); });
    });
}

void read_bundle(const std::string& path) {
    BuildSource source{path, {.max_read_size = 1U << 24U, .threads = 1}};
    Build& build = source.build();
    const auto bundle = build.open(0);
    may_fail([&] { read_manifest(*bundle); });
    read_assets(source);
    verify_build(build);
    find_duplicates(build);
    JsonReader reader{build, 0, *bundle};
    for (const Object object : bundle->objects()) {
        may_fail([&] { reader.read(object, bundle->read(object)).dump(); });
        may_fail([&] {
            extract_object(build, 0, bundle, object, [](const std::string& name, ByteSpan contents) {
                const bool is_object = name.ends_with(".json") && as_text(contents).starts_with("{\n  \"address\"");
                if (is_object && !nlohmann::json::accept(as_text(contents))) std::abort();
            });
        });
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const ScratchFile scratch;
    const ByteSpan input = std::as_bytes(std::span{data, size});
    may_fail([&] { parse_text_manifest(as_text(input)); });
    if (!internal::write_file(internal::to_utf8(scratch.path), input)) std::abort();
    may_fail([&] { read_bundle(internal::to_utf8(scratch.path)); });
    return 0;
}
