#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>
#include <larder/core/stop.hpp>
#include <larder/core/type_id.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

/// Keeps whatever a source opened, such as a bundle, open for as long as a copy lives. Any thread may drop it.
using Storage = std::shared_ptr<const void>;

class Source;

/// A mount's file of this name lists the files that it removes from the mounts below it, one glob to a line.
inline constexpr std::string_view removals_file_name = "larder.remove";

/// What a source knows of an asset without reading it.
struct AssetInfo {
    std::string address{};      ///< The source's one spelling of it.
    std::uint64_t size = 0;     ///< The bytes that a whole read gives.
    std::string bundle{};       ///< The name of its bundle; may be empty.
    std::uint64_t version = 0;  ///< Changes when the bytes do; zero if unknown. In a pack, a hash of them.
    Storage storage{};          ///< What `find` had to open in order to answer, if anything.
    std::string format{};       ///< What a cooker made of the file, such as "ktx2"; empty if it is as it was saved.
    std::vector<std::string> labels{};  ///< The named sets that it is in. Only `list` has to give them.
    /// A source that overrides `type` sets this to itself in `find`, so that its loaders reach it through any wrapper.
    Source* origin = nullptr;
    std::string origin_address{};   ///< The origin's spelling, which a wrapper that renames leaves as it is.
    std::string cooker{};           ///< The name of what cooked it; empty if nothing did.
    std::uint64_t source_size = 0;  ///< Of the file that it was cooked from.
    /// The bundles, other than `bundle`, whose tables include it. Only `list` has to give them.
    std::vector<std::string> included_by{};
};

enum class EdgeKind : std::uint8_t {
    need,  ///< Loaded first, and kept alive with the dependant.
    link,  ///< Packed and checked, but not loaded.
};

/// A reference from one asset to another.
struct Edge {
    EdgeKind kind = EdgeKind::need;
    std::string reference{};  ///< As written in the file.
    std::string target{};     ///< The address that it names; empty if the reference is stale.
    bool recovered = false;   ///< The format's own rule failed, and `target` is the one file that fitted.
    bool allowed = false;     ///< Stale or recovered, but `allow_missing` covers it, so nothing warns of it.
    /// If stale or recovered: the address to use whenever any mount has it. Empty means `reference` read as a path,
    /// from the file's folder or, with a leading `/`, from the root.
    std::string expected{};

    friend bool operator==(const Edge&, const Edge&) = default;
};

struct BundleInfo {
    std::string name{};
    std::string file{};                       ///< Relative to the source's folder; empty if it has no file.
    std::uint64_t size = 0;                   ///< On disk.
    std::string version{};                    ///< Its content hash in hex; empty if unknown.
    std::vector<std::string> dependencies{};  ///< The names of the bundles that it directly depends on.
    bool open = false;
    bool on_demand = false;  ///< The game may ship without it, and download its assets when they are wanted.
};

/// A part of an asset. A read is clamped to the asset's end.
struct ByteRange {
    std::uint64_t offset = 0;
    std::uint64_t size = (std::numeric_limits<std::uint64_t>::max)();
};

struct ReadRequest {
    std::string_view address{};  ///< Valid only during the call to `read`.
    ByteRange range{};
    StopToken stop{};  ///< Stopped when nobody wants the result; the source may then fail with `cancelled`.
};

struct ReadData {
    Bytes bytes{};
    Storage storage{};  ///< Kept for as long as the asset is resident, or the stream open.
};

struct FetchRequest {
    std::string_view address{};  ///< Valid only during the call to `prepare`.
    int priority = 0;            ///< Higher goes first. The highest `int` means that the game is blocked on it.
};

/// Bytes that are on their way to a source, such as a download. Neither function may block, or call `Assets`.
class Fetch {
public:
    Fetch() = default;
    Fetch(const Fetch&) = delete;
    Fetch& operator=(const Fetch&) = delete;
    virtual ~Fetch() = default;

    virtual void set_priority(int /*priority*/) {}

    /// The load no longer wants the bytes, and `done` need not be called.
    virtual void cancel() {}
};

/// Where assets come from: a pack, a folder, a Unity build, or the game's own.
///
/// Every function may be called from several threads at once, and must not throw. Addresses arrive normalised.
/// An address that is not here fails with `not_found`, which sends the request on to the next mount; a bare
/// `Error{ErrorCode::not_found}` costs nothing, and `Assets` adds the address and a suggestion.
class Source {
public:
    using ReadDone = std::function<void(Result<ReadData>)>;
    using FetchDone = std::function<void(Result<void>)>;

    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// For messages: usually the folder that was opened.
    virtual std::string name() const = 0;

    /// Calls `visit` once for each asset. May block.
    virtual void list(const std::function<void(const AssetInfo&)>& visit) = 0;

    /// Looks up an asset by any of its spellings. `type`, if set, is what was asked for, and chooses among
    /// sub-assets. May block.
    virtual Result<AssetInfo> find(std::string_view address, TypeId type) = 0;

    /// Calls `done` exactly once: before returning, or later from any thread. May block.
    virtual void read(const ReadRequest& request, ReadDone done) = 0;

    /// The asset's references, each once. May block.
    virtual Result<std::vector<Edge>> edges(std::string_view /*address*/) { return std::vector<Edge>{}; }

    /// Every bundle, open or not. Opens none. It may block only if `known_bundles` is overridden too.
    virtual std::vector<BundleInfo> bundles() { return {}; }

    /// As much of `bundles` as can be told now. `Assets::snapshot` calls it, so it must not block.
    virtual std::vector<BundleInfo> known_bundles() { return bundles(); }

    /// The addresses that were added, changed or removed since the last call. Called in each `Assets::update`, so
    /// it must not block.
    virtual std::vector<std::string> take_changes() { return {}; }

    /// Names the concrete class, for a loader that works with one kind of source and has no RTTI.
    virtual TypeId type() const noexcept { return {}; }

    /// Called before a load reads. Null if the bytes are here. Otherwise it starts to fetch them, and calls `done`
    /// once, from any thread; meanwhile the load holds no slot, worker or memory. Plain reads do not call it.
    virtual std::shared_ptr<Fetch> prepare(const FetchRequest& /*request*/, const FetchDone& /*done*/) {
        return nullptr;
    }

    /// False if late answers come from the calling thread itself, as they do from a client that the game's main loop
    /// polls. A call that would wait for one there fails with `would_block`, and does not hang.
    virtual bool can_wait() const noexcept { return true; }

    /// True if `take_changes` reports files as people edit them. While such a source is mounted, a request that
    /// failed becomes ready when the file at fault is mended.
    virtual bool watches_files() const noexcept { return false; }

    /// True if `find` knows only the addresses that `list` gives, as they are spelled there, and `take_changes` reports
    /// every one that comes or goes. Among many mounts, such a source is asked only for what it has.
    virtual bool lists_everything() const noexcept { return false; }

    /// A hint from a group that these are about to be read, so that the disk can start on them. It should not wait for
    /// the bytes. What it gives is kept until the group has loaded. May block.
    virtual Storage read_ahead(std::span<const std::string> /*addresses*/) { return nullptr; }

    /// `read`, blocking until it is done.
    Result<ReadData> read_now(std::string_view address, ByteRange range = {});
};

}  // namespace larder
