#include "workloads.hpp"

#ifdef LARDER_BENCH_BOOST_POOL
#include <boost/pool/pool.hpp>
#endif

#include <memory_resource>
#include <new>

namespace larder::bench {
namespace {

struct GlobalHeap {
    explicit GlobalHeap(std::size_t /*size*/) {}
    static void* take(std::size_t size) { return ::operator new(size); }
    static void give(void* block, std::size_t /*size*/) { ::operator delete(block); }
};

struct PmrHeap {
    explicit PmrHeap(std::size_t /*size*/) {}
    void* take(std::size_t size) { return resource.allocate(size); }
    void give(void* block, std::size_t size) { resource.deallocate(block, size); }

    std::pmr::unsynchronized_pool_resource resource;
};

#ifdef LARDER_BENCH_BOOST_POOL
struct BoostHeap {
    explicit BoostHeap(std::size_t size) : blocks(size) {}
    void* take(std::size_t /*size*/) { return blocks.malloc(); }
    void give(void* block, std::size_t /*size*/) { blocks.free(block); }

    boost::pool<> blocks;
};
#endif

/// An allocator cannot list its objects, so spawned ones are also kept in a list of pointers. One that is killed early
/// is marked, and freed by the next pass over that list.
template <class Heap, class T>
class HeapStore {
public:
    using Handle = T*;

    HeapStore(T prototype, std::size_t capacity) : heap_(sizeof(T)), prototype_(std::move(prototype)) {
        spawned_.reserve(capacity);
    }
    HeapStore(const HeapStore&) = delete;
    HeapStore& operator=(const HeapStore&) = delete;
    ~HeapStore() {
        for (T* object : spawned_) remove(object);
    }

    Handle add() { return ::new (heap_.take(sizeof(T))) T(prototype_); }
    T& at(Handle handle) { return *handle; }
    void remove(Handle handle) {
        handle->~T();
        heap_.give(handle, sizeof(T));
    }

    Handle spawn(std::uint32_t frames) {
        T* particle = spawned_.emplace_back(add());
        particle->frames_left = frames;
        return particle;
    }
    void kill(Handle handle) { handle->frames_left = 1; }
    void step() {
        for (std::size_t index = 0; index < spawned_.size();) {
            if (spawned_[index]->age_and_move()) {
                ++index;
            } else {
                remove(std::exchange(spawned_[index], spawned_.back()));
                spawned_.pop_back();
            }
        }
    }
    template <class Visit>
    void each(Visit visit) {
        for (T* object : spawned_) visit(*object);
    }

private:
    Heap heap_;
    T prototype_;
    std::vector<T*> spawned_;
};

template <class T>
using NewStore = HeapStore<GlobalHeap, T>;
template <class T>
using PmrStore = HeapStore<PmrHeap, T>;
#ifdef LARDER_BENCH_BOOST_POOL
template <class T>
using BoostStore = HeapStore<BoostHeap, T>;
#endif

}  // namespace

std::vector<Entrant> allocator_entrants() {
    return {{"new", start<NewStore>}, {"std::pmr", start<PmrStore>}};
}

#ifdef LARDER_BENCH_BOOST_POOL
Entrant boost_entrant() {
    return {"boost::pool", start<BoostStore>};
}
#endif

}  // namespace larder::bench
