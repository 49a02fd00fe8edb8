#include "assets/reloads/recheck.hpp"

namespace larder::internal::assets {

/// One errand for a worker.
struct Recheck::Questions {
    struct Served {
        std::string address;
        TypeId type;
        MountId mount{};
        std::string stands_for{};  ///< Of another spelling.
    };

    void add(Record& record) {
        if (!record.listed || !record.is(State::ready)) return;
        if (record.kind == Record::Kind::file) {
            // A failure such as a cycle does not know which files it rests on, so it is always tried again.
            if (record.address() == Graph::any_file) return changed.push_back(std::string{Graph::any_file});
            if (record.version == Graph::mount_unknown) return;
            return served.push_back({std::string{record.address()}, {}, MountId{record.version}});
        }
        // A reload that is under way reports itself if it is behind, and one that has failed watches its own file.
        if (record.attempt() != nullptr) return;
        const Body& body = owner_of_value(record).body;
        served.push_back({std::string{record.address()}, body.loader->type, body.bundle->first.first});
        if (record.kind == Record::Kind::alias) served.back().stands_for = record.referent().address();
    }

    void answer(const MountStack& stack) {
        for (Served& before : std::exchange(served, {})) {
            const Result<Found> now = stack.find(before.address, before.type);
            const bool same = before.stands_for.empty() ? before.mount == (now ? now->mount : MountId{})
                                                        : now && now->info.address == before.stands_for;
            if (!same) changed.push_back(std::move(before.address));
        }
        answered.store(true, std::memory_order_release);
    }

    std::vector<Served> served;
    std::vector<std::string> changed;
    std::atomic<bool> answered{false};
};

bool Recheck::advance() {
    if (!gathering()) return take_answers();
    gather();
    return true;
}

void Recheck::gather() {
    constexpr std::size_t most_questions = 32;
    constexpr int most_buckets = 32;
    auto questions = std::make_shared<Questions>();
    const auto add = [&](Record& record) {
        graph_.count_visit();
        questions->add(record);
    };
    for (int looked = 0; looked < most_buckets && gathering() && questions->served.size() < most_questions; ++looked) {
        if (next_bucket_ != no_bucket) {
            next_bucket_ = graph_.visit_bucket(next_bucket_, add) ? next_bucket_ + 1 : no_bucket;
        } else {
            add(*late_.front());
            late_.pop_front();
        }
    }
    if (questions->served.empty() && questions->changed.empty()) return;
    scheduler_.run_errand([questions](const Setup& setup) { questions->answer(setup.stack()); });
    questions_.push_back(std::move(questions));
}

bool Recheck::take_answers() {
    constexpr std::size_t list_size = 1024;
    if (questions_.empty() || !questions_.front()->answered.load(std::memory_order_acquire)) return false;
    for (std::string& address : questions_.front()->changed) {
        graph_.count_visit();
        if (changed_.empty() || changed_.back().size() == list_size) changed_.emplace_back();
        changed_.back().push_back(std::move(address));
    }
    graph_.count_visit();
    questions_.pop_front();
    return true;
}

std::vector<std::vector<std::string>> Recheck::take_changed() {
    if (gathering() || !questions_.empty()) return {};
    return std::exchange(changed_, {});
}

}  // namespace larder::internal::assets
