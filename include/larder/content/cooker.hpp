#pragma once

#include <larder/content/context.hpp>
#include <larder/content/scanner.hpp>
#include <larder/core/bytes.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace larder {

/// A key that a cooker takes in the `settings` of a `[[cook]]` table. Any other key, or a value of another type, is
/// refused with the line of `larder.toml` before anything is cooked.
struct CookSetting {
    using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<std::string>>;

    std::string name{};
    Value value{};                       ///< The default, which also gives the type.
    std::vector<std::string> choices{};  ///< For a string: if there are any, it must be one of them.
};

/// What a cooker is given. The rules of `FileContext` hold.
class CookContext : public FileContext {
public:
    /// The table's value for one of the cooker's `settings`, or its default. `T` is one of the types of
    /// `CookSetting::Value`. Aborts, saying why, if the cooker has no setting of that name and type.
    template <class T>
    const T& setting(std::string_view name) const {
        for (const CookSetting& candidate : settings()) {
            if (candidate.name == name && std::holds_alternative<T>(candidate.value)) {
                return *std::get_if<T>(&candidate.value);
            }
        }
        detail::abort_with("the cooker declares no setting of that type named ", std::string{name});
    }

    /// All of the cooker's settings, with the table's values.
    virtual const std::vector<CookSetting>& settings() const = 0;

    /// Empty unless one was chosen.
    virtual std::string_view platform() const = 0;

    /// A warning about this file. It is cached with the products, so every build gives it.
    virtual void warn(std::string reason) = 0;

    /// Whether nobody wants the result any more. A slow cooker may then fail with `cancelled`.
    virtual bool cancelled() const = 0;
};

/// A further product of a file, with the address `file#name`. The file links to each of its parts.
struct CookedPart {
    std::string name{};  ///< UTF-8, with no `/`, `\`, `#` or control character.
    Bytes bytes{};
    std::string format{};
    std::vector<Reference> references{};  ///< As if written in the file; "#name" is another of its parts.
};

/// What a file becomes. It keeps its address.
struct Cooked {
    Bytes bytes{};

    /// What the bytes are, for loaders: a short name such as "ktx2". Empty if they have the source's format.
    std::string format{};

    /// If set, these replace what scanners find in the source. "#name" is one of the file's own parts.
    std::optional<std::vector<Reference>> references{};

    std::vector<CookedPart> parts{};
};

/// Turns a source file into what the game wants in memory. A `[[cook]]` table chooses it with `with = "name"`.
struct Cooker {
    std::string name{};

    /// Called from several threads at once. The result must depend only on what the context gives, since it is cached.
    /// An error or an exception fails the build, or the load from a folder; the file and the table's line are added.
    std::function<Result<Cooked>(CookContext&)> cook{};

    /// Change this whenever `cook` changes, so that unchanged files are cooked again.
    std::uint32_t version = 0;

    std::vector<CookSetting> settings{};

    /// A promise that `cook` gives no references and no parts. A folder then cooks a file when it is first loaded,
    /// and not when the folder is opened, and a build does not cook the files that it omits.
    bool bytes_only = false;
};

/// A store of cooked products that a team shares, behind the local cache. A key is 32 lower-case hex digits. An entry
/// is opaque, and is checked by Larder when it comes back.
///
/// The functions are called from several threads at once, and should give up on a store that is slow. After a failure
/// there is one warning, and that function is not called again by the same build or folder.
class TeamCache {
public:
    TeamCache() = default;
    TeamCache(const TeamCache&) = delete;
    TeamCache& operator=(const TeamCache&) = delete;
    virtual ~TeamCache() = default;

    /// For messages. It must hold no secret.
    virtual std::string name() const = 0;

    /// `not_found` is a miss, and no failure. `corrupt` is one damaged entry, which is then cooked and put again.
    virtual Result<Bytes> get(std::string_view key) = 0;

    /// A store that is read-only does nothing, and succeeds.
    virtual Result<void> put(std::string_view key, const Bytes& entry) = 0;
};

/// How the `[[cook]]` tables are carried out. The same options give a folder and its pack the same bytes.
struct CookOptions {
    /// Those that `with` may name, in any letter case. Of two with one name, the later is used.
    std::vector<Cooker> cookers{};

    /// Chooses the tables that list it in `platforms`.
    std::string platform{};

    /// Lets `run` start the programs that `larder.toml` names. Never set it for content that you do not trust.
    bool allow_run = false;

    /// The folder of the local cache, which processes may share. If empty, it is `.larder/cooked` in the content
    /// folder, or a temporary folder if that cannot be written. It is made when something is first cooked.
    Path cache{};

    /// After cooking, the entries that were used longest ago are removed until the cache is no larger than this.
    std::uint64_t max_cache_bytes = std::uint64_t{8} << 30;

    /// Asked for what the local cache lacks, and given what is cooked. `open_team_cache` makes one.
    std::shared_ptr<TeamCache> team_cache{};

    /// Counts the source bytes of the files that are being cooked or looked up, from zero in each of up to two rounds.
    /// Called on the thread that calls `build_pack` or `open_folder`, before that returns.
    std::function<void(std::uint64_t done, std::uint64_t total)> on_progress{};
};

}  // namespace larder
