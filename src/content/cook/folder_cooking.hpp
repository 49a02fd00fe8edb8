#pragma once

#include "content/cook/staging.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace larder::internal::cook {

/// Serves a folder source's cooked files, and remembers what they depended on, for hot reload. Any thread; all but
/// `forget` and `is_watching` block.
class FolderCooking {
public:
    using Warn = std::function<void(const std::vector<Error>&)>;

    FolderCooking(std::unique_ptr<Stage> stage, bool hot_reload, Warn warn)
        : stage_(std::move(stage)), hot_reload_(hot_reload), warn_(std::move(warn)) {}

    Stage& stage() noexcept { return *stage_; }

    /// Takes note of the files of a new view.
    void adopt(std::span<const ContentFile> files);

    /// Fills in what is known of the file's product, and cooks nothing.
    void describe_known(const ContentFile& file, AssetInfo& info);

    /// These two cook the file as it is now, if need be.
    Result<void> describe(const ContentFile& file, AssetInfo& info);
    Result<Bytes> read(const ContentFile& file, ByteRange range, std::pmr::memory_resource* memory,
                       const Cancelled& cancelled);

    /// Whether the file's edges and parts were worked out from files that have changed since.
    bool is_outdated(const ContentFile& file);

    /// The files whose inputs or program have changed, and have looked the same in two calls. They are forgotten.
    /// `after_a_save` adds those that a save of any file may have mended. One thread at a time.
    std::vector<std::string> take_outdated(bool after_a_save);
    bool is_watching();

    /// For a file that is about to be reported as changed.
    void forget(const std::string& address);

private:
    /// The first outcomes that were given out for a file since it was last reported.
    struct Watched {
        RecipePtr recipe;
        OutcomePtr cooked;
        OutcomePtr scanned;
    };

    Result<OutcomePtr> cook(const ContentFile& file, Check check, const Cancelled& cancelled);
    void watch(const ContentFile& file, const OutcomePtr& cooked);
    /// Nothing if the entry is gone or damaged.
    std::optional<Bytes> read_entry(const Outcome& outcome, const Product& product, ByteRange range,
                                    std::pmr::memory_resource* memory);

    std::unique_ptr<Stage> stage_;
    bool hot_reload_;
    Warn warn_;

    std::mutex mutex_;
    std::map<std::string, Watched> watched_;
    std::map<Hash, Stamp> checked_;  ///< For each product that was read in part: its entry's stamp when it was whole.

    std::map<std::string, Hash> unsettled_;  ///< How each changed file's inputs looked in the last `take_outdated`.
};

/// Differs between two views if the stage would give other bytes for the file, though its source is the same.
Hash staged_version(const ContentFile& file);

}  // namespace larder::internal::cook
