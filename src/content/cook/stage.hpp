#pragma once

#include <larder/content/cooker.hpp>

#include "content/cook/local_cache.hpp"
#include "content/cook/recipes.hpp"
#include "content/cook/team_cache.hpp"
#include "content/cook/tracking_context.hpp"
#include "content/cook/trail.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace larder::internal::cook {

/// A file to cook or scan. Both views need only last for the call.
struct SourceFile {
    std::string_view address;
    std::string_view path;
};

/// What lies between a folder's files and both the builder and the folder source: source bytes in; products,
/// references and warnings out.
///
/// It looks for an outcome in four places, in order of cost: the last one, if no stamp has moved; the local cache; the
/// team's cache; and the cooker. Any thread. Its calls block, and those for one file wait for each other.
class Stage {
public:
    struct Options {
        std::string folder{};
        CookOptions cook{};
        std::vector<Scanner> scanners{};
        /// For trouble with the team's cache. Called at most once, from any thread.
        std::function<void(const Error&)> warn{};
        /// The system's if empty.
        Clock now{};
    };

    /// Writes nothing. Fails if a cooker or scanner is incomplete.
    static Result<std::unique_ptr<Stage>> make(Options options);

    explicit Stage(Options options);

    const CookOptions& options() const noexcept { return options_; }
    InputFiles& files() noexcept { return files_; }
    LocalCache& cache() noexcept { return cache_; }

    /// How many files no cache had.
    std::size_t cooks_run() const noexcept { return cooks_run_; }

    Result<Recipes> recipes_of(const ContentConfig& config) const;

    /// Never null. With `Check::whole` it trusts no earlier outcome, and the products are sure to be in the cache.
    OutcomePtr cook(const Recipe& recipe, const SourceFile& file, Check check, const Cancelled& cancelled);

    /// The last outcome if it is a success and still holds; else null.
    OutcomePtr recall(const Recipe& recipe, const SourceFile& file);

    /// Whether any scanner that takes a context wants the file.
    bool scans(std::string_view address) const;

    /// Runs those scanners. The one product has their references, and the warnings are their failures.
    OutcomePtr scan(const SourceFile& file);

    /// What `Outcome::recipe` would be now. For a command it changes with the program's bytes.
    Hash identity_now(const Recipe& recipe);

    /// Whether the source and every input still have the stamps that the outcome saw.
    bool has_same_stamps(const Outcome& outcome, const SourceFile& file);

    /// The outcomes that this stage has given, for a later one on the same folder to start from. Call these while
    /// nothing else is running.
    std::string save() const;
    void restore(std::string_view saved);

private:
    struct Slot {
        std::mutex mutex;
        OutcomePtr last;
        bool used = false;
    };

    struct ContextScanner {
        Glob glob;
        Scanner scanner;
    };

    enum class Job : char { cook = 'c', scan = 's' };

    Slot& slot_of(Job job, std::string_view address);
    bool still_holds(const OutcomePtr& outcome, const Hash& identity, const SourceFile& file);
    Result<Bytes> read_source(const SourceFile& file, Answer& answer);
    Result<void> obtain(const Recipe& recipe, const SourceFile& file, Check check, Work& work, Outcome& outcome);
    Result<Cooked> run(const Recipe& recipe, const SourceFile& file, Work& work);

    CookOptions options_;
    std::vector<ContextScanner> scanners_;
    InputFiles files_;
    LocalCache cache_;
    GuardedTeamCache shared_;
    std::atomic<std::size_t> cooks_run_{0};

    std::mutex slots_mutex_;
    std::map<std::string, Slot> slots_;  ///< By the job's letter and the address.
};

}  // namespace larder::internal::cook
