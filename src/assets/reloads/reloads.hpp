#pragma once

#include "assets/loads/loads.hpp"
#include "assets/mounts/mount_table.hpp"
#include "assets/reloads/recheck.hpp"
#include "assets/reloads/versions.hpp"

namespace larder::internal::assets {

/// Brings what is resident up to date with the files. Owner thread.
///
/// A change starts an *attempt*, an ordinary load into a second record, for each asset that was made from the file
/// and for everything that depends on one. An attempt waits for those of its needs, so each asset loads once for a
/// burst of saves, and sees only what a fresh load would. If it succeeds it replaces the asset. If it fails it stays,
/// watching the files at fault, and the asset keeps its old value.
///
/// While the dependants are being visited it is `busy`, and no load may link or finish.
class Reloads {
public:
    Reloads(Graph& graph, Residency& residency, Loads& loads, NewsQueue& news, Library& library, Scheduler& scheduler);

    /// Takes effect at the next `begin_update`. With no places, the addresses are as mounted, and no mount hides them.
    void add_changes(SourceChanges changes);

    /// Finds the files that another mount serves now, and then takes those as changed.
    void recheck_mounts();

    /// While `recovering`, a failed request that is still held is tried again too.
    void begin_update(bool recovering);
    void begin_turn() noexcept { versions_.begin_turn(); }

    bool busy() const noexcept { return due_ > 0 || !outdated_.done() || versions_.busy(); }

    /// One slice. False if there was nothing to do.
    bool advance();

    /// Changes that have not become loads yet, and one more while a reload needs another update to end.
    std::size_t pending() const noexcept {
        return unapplied_ + (busy() || versions_.overdue() || recheck_.pending() ? 1 : 0);
    }

    void take(const news::Ended& ended);
    void take(const news::WorthRetrying& retrying);
    void take(news::FromOldMounts old) { recheck_.add(std::move(old.record)); }

    /// Checks that nothing up to date depends on something that is not.
    void validate() const;

private:
    void apply_next_change();
    void apply_change(std::string address, std::optional<MountOrder> in);
    void reload_edited(Record& record, std::optional<MountOrder> in);
    void visit(Link& link);
    void start_attempt(Record& record);
    void try_failure_again(Record& failed);
    void recover(Record& failed);
    void accept(Record& record);
    void keep_old_version(Record& record, bool need_did_not_reload);

    Graph& graph_;
    Residency& residency_;
    Loads& loads_;
    NewsQueue& news_;
    Library& library_;
    bool recovering_ = false;
    std::deque<SourceChanges> changes_;
    std::size_t next_change_ = 0;  ///< In the first of them.
    std::size_t unapplied_ = 0;    ///< The addresses in `changes_`.
    std::size_t due_ = 0;          ///< Those of them that came before this update.
    DependantsWalk outdated_;      ///< Over the dependants of what has changed, or begun to reload.
    Versions versions_;
    Recheck recheck_;
};

}  // namespace larder::internal::assets
