#include "assets/loads/cycle_search.hpp"

#include "assets/loads/awaited.hpp"

namespace larder::internal::assets {
namespace {

/// A cycle is closed by the last of its members to wait, and another member is then waiting for that one already.
bool may_close_a_cycle(Job& job) noexcept {
    constexpr int most_looked_at = 8;
    const Link* link = waited_on(job).dependants;
    for (int looked = 0; looked < most_looked_at && link != nullptr && !link->awaited; ++looked) {
        link = link->next_dependant;
    }
    return link != nullptr;
}

}  // namespace

void CycleSearch::consider(Job& job) noexcept {
    if (!may_close_a_cycle(job)) return;
    job.search.suspect_number = ++suspects_seen_;
    job.search.in = Job::Search::In::suspects;
    suspects_.push_back(job);
}

void CycleSearch::forget(Job& job) noexcept {
    const Job::Search::In in = std::exchange(job.search.in, Job::Search::In::neither);
    if (in == Job::Search::In::suspects) suspects_.remove(job);
    if (in != Job::Search::In::path) return;
    path_.remove(job);
    broken_at_ = std::min(job.search.depth, broken_at_.value_or(job.search.depth));
    report_.reset();
}

bool CycleSearch::has_work() const noexcept {
    return !path_.empty() || (!suspects_.empty() && (is_due(*suspects_.front()) || earned_ >= spent_));
}

std::optional<CycleSearch::Cycle> CycleSearch::advance() {
    for (int visited = 0; visited < visits_in_a_slice && has_work(); ++visited) {
        graph_.count_visit();
        if (broken_at_ && (path_.empty() || path_.back()->search.depth < *broken_at_)) broken_at_.reset();
        if (broken_at_) {
            pop(false);
        } else if (report_) {
            if (std::optional<Cycle> cycle = advance_report()) return cycle;
        } else if (path_.empty()) {
            start_from_next_suspect();
        } else {
            follow_next_link();
        }
    }
    return std::nullopt;
}

void CycleSearch::start_from_next_suspect() noexcept {
    if (!is_due(*suspects_.front())) {
        ++pass_;
        last_in_pass_ = suspects_seen_;
        earned_ = spent_ = 0;
    }
    push(*suspects_.front());
}

void CycleSearch::push(Job& job) noexcept {
    if (job.search.in == Job::Search::In::suspects) suspects_.remove(job);
    job.search.in = Job::Search::In::path;
    job.search.depth = path_.empty() ? 0 : path_.back()->search.depth + 1;
    job.search.link = job.record->needs();
    path_.push_back(job);
}

// A job that began to wait during this pass may close a cycle among jobs that are already cleared, so it stays a
// suspect for the next.
void CycleSearch::pop(bool cleared) noexcept {
    Job& job = *path_.back();
    path_.remove(job);
    if (cleared) job.search.cleared_in = pass_;
    job.search.in = cleared && is_due(job) ? Job::Search::In::neither : Job::Search::In::suspects;
    if (!is_due(job)) {
        suspects_.push_back(job);
    } else if (!cleared) {
        suspects_.push_front(job);
    }
}

void CycleSearch::follow_next_link() {
    ++spent_;
    Job::Search& last = path_.back()->search;
    if (last.link == nullptr) return pop(true);
    Job* reached = awaited_job(*last.link);
    if (reached == nullptr || reached->stage != Job::Stage::waiting || reached->search.cleared_in == pass_) {
        last.link = last.link->next;
    } else if (reached->search.in == Job::Search::In::path) {
        report_.emplace(Report{reached, path_.back()});
    } else {
        push(*reached);
    }
}

Job& CycleSearch::member_before(const Job& member) const noexcept {
    return &member == report_->first ? *path_.back() : *path_.before(member);
}

// The order of the reasons makes the outcome that of a fresh load, whichever member was asked for first.
void CycleSearch::weigh(Job& member) {
    const Record* original = member.record->original();
    const std::tuple blame{changes_.has_old_files(member),               // Then the cycle may be gone already.
                           member_before(member).search.link->optional,  // Then the rest can do without it.
                           original != nullptr,                          // Then there is an old version to keep.
                           original != nullptr && original->extras->edited,
                           member.search.suspect_number};  // The last to wait is the one that closed it.
    if (report_->to_fail != nullptr && blame <= report_->blame) return;
    report_->to_fail = &member;
    report_->blame = blame;
}

std::optional<CycleSearch::Cycle> CycleSearch::advance_report() {
    Report& report = *report_;
    Job& member = *std::exchange(report.next, &member_before(*report.next));
    if (!report.error) {
        weigh(member);
        if (&member != report.first) return std::nullopt;
        report.error.emplace(ErrorCode::cycle, "needs form a cycle");
        report.next = report.to_fail;
        return std::nullopt;
    }
    report.error = report.error->within(std::string{member.record->address()});
    if (report.next != report.to_fail) return std::nullopt;
    return Cycle{report.to_fail, *std::move(report.error)};
}

}  // namespace larder::internal::assets
