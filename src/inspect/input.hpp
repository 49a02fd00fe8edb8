#pragma once

#include <larder/content/folder.hpp>
#include <larder/core/source.hpp>

#include "content/survey.hpp"
#include "core/whole_file.hpp"
#include "inspect/duplicates.hpp"
#include "inspect/listener.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace larder::internal::inspect {

struct Inventory;

enum class InputKind { pack, content, unity };

/// "pack", "content" or "unity".
std::string_view to_string(InputKind kind);

struct UnusedAsset {
    std::string address;
    std::uint64_t size = 0;
};

/// What only some kinds of input know of an asset.
struct AssetNotes {
    std::vector<std::string> keys{};  ///< The other names that load it: its Addressables addresses, then its GUID.
    std::string class_name{};         ///< Of its main Unity object.
};

/// An asset that a catalog names, and that the input does not hold.
struct AbsentAsset {
    std::vector<std::string> keys{};
    std::vector<std::string> labels{};
    std::string bundle{};  ///< Empty if it is built into the game.
};

/// Where a catalog and the files beside it differ.
struct CatalogGaps {
    std::vector<std::string> stale_bundles{};  ///< Sorted.
    std::vector<AbsentAsset> absent_assets{};
};

/// Takes the files that are extracted. Called from several threads at once.
class FileSink {
public:
    FileSink() = default;
    FileSink(const FileSink&) = delete;
    FileSink& operator=(const FileSink&) = delete;
    virtual ~FileSink() = default;

    /// `name` is relative, with `/` between folders, and need not be trusted. The sink reports its own failures.
    virtual void write(std::string_view name, const FillFile& fill) = 0;

    void write(std::string_view name, std::span<const std::byte> bytes) {
        write(name, [bytes](const File& file) { return file.write_at(0, bytes); });
    }
};

/// What is inspected: a source, and the few jobs that each kind of source may do its own way. The defaults need
/// nothing but the source. Damage goes to the listener, and the job goes on with the rest.
class Input {
public:
    /// `folder` is what the bundles' files are relative to.
    Input(InputKind kind, std::string folder, std::shared_ptr<Source> source, Listener& listener)
        : kind_(kind), folder_(std::move(folder)), source_(std::move(source)), listener_(listener) {}
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    virtual ~Input() = default;

    InputKind kind() const { return kind_; }
    const std::string& folder() const { return folder_; }
    const std::shared_ptr<Source>& source() const { return source_; }
    Listener& listener() const { return listener_; }

    /// What the user says that it is a mod of, lowest first.
    const std::vector<std::shared_ptr<Source>>& bases() const { return bases_; }
    void set_bases(std::vector<std::shared_ptr<Source>> bases) { bases_ = std::move(bases); }

    /// Checks every byte of `assets`, which are all that there are. The caller checks that edges lead somewhere.
    virtual void verify(std::span<const AssetInfo> assets);

    /// Writes `assets` out. `everything` tells that the user named none, so these are all that the source lists.
    virtual void extract(std::span<const AssetInfo> assets, bool everything, FileSink& out);

    /// Among `assets`, which are all that there are.
    virtual Duplicates duplicates(std::span<const AssetInfo> assets);

    /// A hash of an asset's content, to compare with one from an input of the same kind. Any thread.
    virtual Result<std::uint64_t> fingerprint(const AssetInfo& asset);

    /// Adds the edges that lead to an asset that the source knows of but does not list.
    virtual void add_users(Inventory& /*inventory*/, const AssetInfo& /*asset*/) {}

    /// What no bundle asks for, by address.
    virtual std::vector<UnusedAsset> unused(const Inventory& /*inventory*/) { return {}; }

    /// The formats that could hold references, and that no scanner read. The commonest come first.
    virtual std::vector<UnreadFormat> unread(const Inventory& /*inventory*/) { return {}; }

    /// For an asset that the source has listed.
    virtual AssetNotes notes(const AssetInfo& /*asset*/) { return {}; }

    /// For each of `assets`, the uncompressed size of all that loads with it. Empty where the edges tell that.
    virtual std::vector<std::optional<std::uint64_t>> loaded_sizes(std::span<const AssetInfo> /*assets*/) { return {}; }

    /// The names of the on-demand bundles that a pack was shipped without. Sorted.
    virtual std::vector<std::string> absent_bundles() { return {}; }

    /// The addresses that a pack was built to take from its base. Sorted.
    virtual std::vector<std::string> base_addresses() { return {}; }

    /// Empty without an Addressables catalog.
    virtual std::optional<CatalogGaps> catalog_gaps() { return std::nullopt; }

    /// The addresses that `name` stands for if it is a label, and not an address.
    virtual std::vector<std::string> labelled(const std::string& name);

private:
    InputKind kind_;
    std::string folder_;
    std::shared_ptr<Source> source_;
    Listener& listener_;
    std::vector<std::shared_ptr<Source>> bases_;
};

/// Tells what `path` is, and opens it. `options` are for a content folder, whose warnings go to `listener`.
Result<std::unique_ptr<Input>> open_input(const std::string& path, const FolderOptions& options, Listener& listener);

Result<std::unique_ptr<Input>> open_pack_input(const std::string& folder, Listener& listener);
Result<std::unique_ptr<Input>> open_content_input(const std::string& folder, FolderOptions options, Listener& listener);

/// A zip is content too, but is never cooked.
Result<std::unique_ptr<Input>> open_zip_input(const std::string& path, FolderOptions options, Listener& listener);

/// Whether `path` is a Unity bundle, or a folder that is a Unity build. A pack, and a folder with a `larder.toml`,
/// are never asked about.
bool is_unity_input(const std::string& path);
Result<std::unique_ptr<Input>> open_unity_input(const std::string& path, Listener& listener);

}  // namespace larder::internal::inspect
