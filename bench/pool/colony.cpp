#include "workloads.hpp"

#include <plf_colony.h>

namespace larder::bench {
namespace {

template <class T>
class ColonyStore {
public:
    using Handle = typename plf::colony<T>::iterator;

    ColonyStore(T prototype, std::size_t capacity) : prototype_(std::move(prototype)) { colony_.reserve(capacity); }

    Handle add() { return colony_.insert(prototype_); }
    T& at(const Handle& handle) { return *handle; }
    void remove(const Handle& handle) { colony_.erase(handle); }

    Handle spawn(std::uint32_t frames) {
        Handle handle = add();
        handle->frames_left = frames;
        return handle;
    }
    void kill(const Handle& handle) { remove(handle); }
    void step() {
        for (auto at = colony_.begin(); at != colony_.end();) {
            if (at->age_and_move()) {
                ++at;
            } else {
                at = colony_.erase(at);
            }
        }
    }
    template <class Visit>
    void each(Visit visit) {
        for (T& object : colony_) visit(object);
    }

private:
    T prototype_;
    plf::colony<T> colony_;
};

}  // namespace

Entrant colony_entrant() {
    return {"plf::colony", start<ColonyStore>};
}

}  // namespace larder::bench
