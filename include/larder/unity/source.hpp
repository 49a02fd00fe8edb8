#pragma once

#include <larder/core/executor.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

struct UnityOptions {
    /// Bundle variants, best first. With {"hd"}, a dependency on `art.sd` and the address `art#hero` use `art.hd`.
    std::vector<std::string> variants{};

    /// Loads an asset even if a bundle that its own depends on is absent. Always on for a single bundle.
    bool allow_missing_dependencies = false;

    /// Compares each bundle with the size and CRC in its manifest or catalog as it opens, which decompresses all of it.
    bool check_crc = false;

    /// For what is decompressed; null is the default resource. It must outlive the source and all that came from
    /// it, and may be called from any thread.
    std::pmr::memory_resource* memory = nullptr;

    /// A block, a read or an object's JSON that needs a larger buffer fails with `limit_exceeded`. Lower it for
    /// bundles that you do not trust.
    std::uint64_t max_read_size = std::uint64_t{4} << 30U;

    /// For work that visits every bundle: `scan`, and opening a folder with no manifest. The calling thread is one of
    /// them. Zero is one for each core.
    unsigned threads = 0;

    /// Runs that work in place of the other threads. It must be callable for as long as the source lives.
    Executor executor{};
};

struct UnityBundleInfo {
    std::string name{};                           ///< Its path under the build folder.
    std::string hash{};                           ///< The manifest's or catalog's 32 hex digits; empty without one.
    std::optional<std::uint32_t> crc{};           ///< From its text manifest or the catalog.
    std::vector<std::string> dependencies{};      ///< The direct ones, sorted, with variants chosen.
    std::vector<std::string> all_dependencies{};  ///< Also the indirect ones, sorted.
};

struct UnityObjectInfo {
    std::string address{};
    std::string asset{};       ///< The path that it is an asset or sub-asset of; empty if it was only pulled in.
    std::string class_name{};  ///< Such as "Texture2D".
    std::string name{};
    std::int64_t path_id = 0;
    std::uint64_t size = 0;  ///< Serialized, without any streamed payload.
};

/// An asset as an Addressables catalog lists it.
struct UnityAddressable {
    std::string key{};                  ///< Its address in Unity, which loads it here too.
    std::string guid{};                 ///< Also loads it. Empty if the build left it out, or if it is the key.
    std::vector<std::string> labels{};  ///< Sorted.
    std::string bundle{};               ///< Which may be absent. Empty for what is built into the player.
    std::string asset{};                ///< Its name in that bundle.
    std::string catalog{};              ///< The file that lists it, relative to the build folder.
};

/// Gets counts of bundles, from one thread at a time.
using UnityProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Unity AssetBundles as a `Source`. Any thread may call every function. All may block but `bundles`, which
/// reads nothing: it lacks the dependencies of a bundle that nothing lists, until that has been loaded or scanned.
///
/// An address is `bundle#asset`, where the asset is its path, or its file name with or without the extension, in any
/// case; `bundle#asset[name]` names a sub-asset, and `bundle#@pathid` any object. Its bytes are a TextAsset's text, a
/// texture's pixels, an audio or video clip's payload, a font's file, and otherwise the object as Unity serialized it.
/// Its edges are links. With an Addressables catalog, an address or a GUID alone names an asset too, and `list` gives
/// the labels.
class UnitySource : public Source {
public:
    /// What the manifests say of a bundle, or else its own references. Leaves no bundle open.
    virtual Result<UnityBundleInfo> describe(std::string_view bundle) = 0;

    /// Every object in a bundle, sub-assets and what was only pulled in too.
    virtual Result<std::vector<UnityObjectInfo>> objects(std::string_view bundle) = 0;

    /// Opens a bundle and all that it depends on, and keeps them open for as long as a copy of the result lives.
    virtual Result<Storage> hold(std::string_view bundle) = 0;

    /// Reads every bundle's table of contents, a few bundles at a time, so that `list` and `edges` need open none.
    /// Gives an error for each bundle that cannot be read, which `list` leaves out, and for each that is absent.
    virtual std::vector<Error> scan(const UnityProgress& progress = {}) = 0;

    /// What the build's Addressables catalogs list, in their order. Opens no bundle.
    virtual std::vector<UnityAddressable> addressables() { return {}; }

    /// The files that look like bundles and are not read, and the bundles that have bytes after their end. The latter
    /// are known once they have been open, so all are after `scan`. Opens no bundle.
    virtual std::vector<Error> warnings() { return {}; }

    TypeId type() const noexcept final { return type_id<UnitySource>(); }
};

/// Opens a Unity build folder, a single bundle, or the folder of one catalog. With a manifest or a catalog it opens no
/// other bundle; each opens on first need and closes with its last user. Fails with `wrong_format` if there is no
/// bundle. Blocks; any thread.
Result<std::shared_ptr<UnitySource>> open_unity(const Path& path, const UnityOptions& options = {});

/// Whether `path` is a bundle or a catalog, or a folder with one, or a manifest, among its first 1,000 files. Blocks;
/// any thread.
bool is_unity_build(const Path& path);

}  // namespace larder
