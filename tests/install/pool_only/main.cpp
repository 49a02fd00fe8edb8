#include <larder/pool.hpp>

int main() {
    larder::Pool<int> pool{7};
    const auto id = pool.acquire();
    return *pool.get(id) == 7 && pool.release(id) && pool.get(id) == nullptr ? 0 : 1;
}
