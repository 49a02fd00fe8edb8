#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <utility>

namespace larder::internal::scene {

/// The most prefabs, scenes or requests that one step looks at, when a look runs none of the game's code.
inline constexpr std::size_t looks_per_step = 64;

/// Keeps the items that may have work apart from those that are asleep, so that sleepers cost a step nothing. Waking
/// and sleeping allocate nothing.
template <class Item>
class WorkQueue {
public:
    /// An item's membership, for as long as this lives. It starts asleep.
    class Member {
    public:
        Member(WorkQueue& queue, Item& item)
            : queue_(queue), node_(queue.asleep_.insert(queue.asleep_.end(), this)), item_(item) {}
        Member(const Member&) = delete;
        Member& operator=(const Member&) = delete;
        ~Member() { list().erase(node_); }

        void wake() noexcept {
            if (!awake_) move_to_back(true);
        }
        void sleep() noexcept { move_to_back(false); }
        /// Lets the others that are awake go first.
        void yield() noexcept { move_to_back(true); }

    private:
        friend WorkQueue;

        std::list<Member*>& list() const noexcept { return awake_ ? queue_.awake_ : queue_.asleep_; }

        void move_to_back(bool awake) noexcept {
            std::list<Member*>& from = list();
            awake_ = awake;
            list().splice(list().end(), from, node_);
        }

        WorkQueue& queue_;
        typename std::list<Member*>::iterator node_;
        Item& item_;
        bool awake_ = false;
    };

    /// The first that is awake, or null.
    Item* next() const noexcept { return awake_.empty() ? nullptr : &awake_.front()->item_; }

    /// Looks at the few that have slept longest, and wakes those that `has_work`. This finds the work that nothing
    /// announces, such as a request that the game has dropped.
    template <class HasWork>
    void check_sleepers(HasWork has_work) {
        for (std::size_t left = std::min(looks_per_step, asleep_.size()); left > 0; --left) {
            Member& member = *asleep_.front();
            member.move_to_back(has_work(member.item_));
        }
    }

private:
    std::list<Member*> awake_;
    std::list<Member*> asleep_;
};

}  // namespace larder::internal::scene
