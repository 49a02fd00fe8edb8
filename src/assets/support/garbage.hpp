#pragma once

#include <larder/assets/loader.hpp>

#include "assets/support/heap_relief.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace larder::internal::assets {

/// What the owner thread is done with, and should not spend its frame on freeing. Owner thread.
class Garbage {
public:
    using Batch = std::vector<std::shared_ptr<const void>>;

    /// While it lives, what this thread hands to `free_on_worker` joins the batch. With no workers that is freed at
    /// once.
    class Gathering {
    public:
        explicit Gathering(Garbage& garbage) noexcept;
        Gathering(const Gathering&) = delete;
        Gathering& operator=(const Gathering&) = delete;
        ~Gathering();

    private:
        Garbage* outer_;
    };

    explicit Garbage(bool has_workers) noexcept : has_workers_(has_workers) {}

    /// Takes a vector or deque of any length. With no workers, `sweep` frees it from the back.
    template <class Items>
    void discard(Items items) {
        if (items.empty() || (!has_workers_ && items.size() <= items_in_a_slice)) return;
        auto kept = std::make_shared<Items>(std::move(items));
        if (has_workers_) return batch_.push_back(std::move(kept));
        sweepers_.emplace_back([kept] {
            for (std::size_t freed = 0; freed < items_in_a_slice && !kept->empty(); ++freed) kept->pop_back();
            return kept->empty();
        });
    }

    /// Gives the error to the `Garbage` that this thread is gathering for. Its chain can be as long as the content, so
    /// `sweep` frees it from the head.
    static void discard_error(std::optional<Error> error);

    /// Frees a little of what was discarded. False if there was nothing.
    bool sweep();

    /// Call with a running count of the work done. Every so often it has the heaps of the owner and of a worker merge
    /// the small blocks that were freed, so that they never have a level's worth to merge at once.
    void relieve_heaps(std::uint64_t work_done);

    /// Lets the heap give back what has been freed, which may take long.
    void let_heap_shrink() noexcept { lid_.lift(); }

    /// Whether it should go to a worker before the update or wait is over.
    bool batch_is_large() const noexcept { return batch_.size() >= 512; }

    /// For a worker to free.
    Batch take_batch();

private:
    friend void detail::free_on_worker(std::shared_ptr<const void> garbage) noexcept;

    static constexpr std::size_t items_in_a_slice = 64;

    bool has_workers_;
    std::uint64_t swept_ = 0;  ///< Counts as work for `relieve_heaps`.
    std::uint64_t relieved_at_ = 0;
    HeapLid lid_;
    bool worker_relief_due_ = false;
    Batch batch_;
    std::vector<Error> errors_;
    std::vector<std::function<bool()>> sweepers_;  ///< Each gives true when it is done.
};

}  // namespace larder::internal::assets
