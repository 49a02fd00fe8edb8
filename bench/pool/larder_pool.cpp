#include "workloads.hpp"

#include <larder/pool.hpp>

namespace larder::bench {
namespace {

template <class T>
class PoolStore {
public:
    using Handle = PoolId;

    PoolStore(T prototype, std::size_t capacity) : pool_(std::move(prototype), {.prewarm = capacity}) {}

    Handle add() { return pool_.acquire(); }
    T& at(Handle handle) { return *pool_.get(handle); }
    void remove(Handle handle) { pool_.release(handle); }

    Handle spawn(std::uint32_t frames) { return pool_.acquire({.lifetime = frames * frame_time}); }
    void kill(Handle handle) { remove(handle); }
    void step() {
        pool_.advance(frame_time);
        pool_.for_each([](T& particle) { particle.move(); });
    }
    template <class Visit>
    void each(Visit visit) {
        pool_.for_each(visit);
    }

private:
    static constexpr std::chrono::nanoseconds frame_time{16'666'667};

    Pool<T> pool_;
};

}  // namespace

Entrant larder_entrant() {
    return {"Larder", start<PoolStore>};
}

}  // namespace larder::bench
