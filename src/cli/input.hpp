#pragma once

#include <larder/core/source.hpp>

#include "cli/console.hpp"
#include "cli/duplicates.hpp"
#include "cli/output_folder.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace larder::internal::cli {

struct Inventory;

enum class InputKind { pack, content, unity };

/// "pack", "content" or "unity".
std::string_view to_string(InputKind kind);

struct UnusedAsset {
    std::string address;
    std::uint64_t size = 0;
};

/// The PATH of a command: a source, and the few jobs that each kind of source may do its own way. The defaults need
/// nothing but the source. Damage goes to the console, and the job goes on with the rest.
class Input {
public:
    /// `folder` is what the bundles' files are relative to.
    Input(InputKind kind, std::string folder, std::shared_ptr<Source> source, Console& console)
        : kind_(kind), folder_(std::move(folder)), source_(std::move(source)), console_(console) {}
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    virtual ~Input() = default;

    InputKind kind() const { return kind_; }
    const std::string& folder() const { return folder_; }
    const std::shared_ptr<Source>& source() const { return source_; }
    Console& console() const { return console_; }

    /// Checks every byte of `assets`, which are all that there are. The caller checks that edges lead somewhere.
    virtual void verify(std::span<const AssetInfo> assets);

    /// Writes `assets` out. `everything` tells that the user named none, so these are all that the source lists.
    virtual void extract(std::span<const AssetInfo> assets, bool everything, OutputFolder& out);

    /// Among `assets`, which are all that there are.
    virtual Duplicates duplicates(std::span<const AssetInfo> assets);

    /// A hash of an asset's content, to compare with one from an input of the same kind. Any thread.
    virtual Result<std::uint64_t> fingerprint(const AssetInfo& asset);

    /// Adds the edges that lead to an asset that the source knows of but does not list.
    virtual void add_users(Inventory& /*inventory*/, const AssetInfo& /*asset*/) {}

    /// What no bundle asks for, by address.
    virtual std::vector<UnusedAsset> unused(const Inventory& /*inventory*/) { return {}; }

private:
    InputKind kind_;
    std::string folder_;
    std::shared_ptr<Source> source_;
    Console& console_;
};

/// Tells what `path` is, and opens it.
Result<std::unique_ptr<Input>> open_input(const std::string& path, Console& console);

Result<std::unique_ptr<Input>> open_pack_input(const std::string& folder, Console& console);
Result<std::unique_ptr<Input>> open_content_input(const std::string& folder, Console& console);

/// Whether `path` is a Unity bundle, or a folder that is a Unity build. A pack, and a folder with a `larder.toml`,
/// are never asked about.
bool is_unity_input(const std::string& path);
Result<std::unique_ptr<Input>> open_unity_input(const std::string& path, Console& console);

}  // namespace larder::internal::cli
