#pragma once

#include "assets/loads/loads.hpp"

#include <deque>

namespace larder::internal::assets {

/// Finds what a change of mounts has changed. Each asset and each watched file knows the mount that served it; the
/// owner gathers those in slices, and workers look up who serves them now. Owner thread.
class Recheck {
public:
    Recheck(Graph& graph, Scheduler& scheduler) noexcept : graph_(graph), scheduler_(scheduler) {}

    /// Starts on every record, or starts again.
    void begin() noexcept { next_bucket_ = 0; }

    /// For a record that was made from earlier mounts, after `begin`.
    void add(RecordRef record) { late_.push_back(std::move(record)); }

    bool pending() const noexcept { return gathering() || !questions_.empty() || !changed_.empty(); }

    /// One slice. False if there was nothing to do.
    bool advance();

    /// The addresses that differ, in lists of a modest size. They all come at once, when every answer is in, so that an
    /// asset reloads once however many of its files differ.
    std::vector<std::vector<std::string>> take_changed();

private:
    struct Questions;

    static constexpr std::size_t no_bucket = static_cast<std::size_t>(-1);

    bool gathering() const noexcept { return next_bucket_ != no_bucket || !late_.empty(); }
    void gather();
    bool take_answers();

    Graph& graph_;
    Scheduler& scheduler_;
    std::size_t next_bucket_ = no_bucket;
    std::deque<RecordRef> late_;
    std::deque<std::shared_ptr<Questions>> questions_;
    std::vector<std::vector<std::string>> changed_;
};

}  // namespace larder::internal::assets
