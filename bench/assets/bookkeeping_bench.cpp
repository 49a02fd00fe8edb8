// What `Assets` itself costs, on a source and a loader that cost next to nothing.
#include "harness.hpp"

#include <larder/assets.hpp>

#include <malloc.h>
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <random>
#include <unordered_map>

namespace {

std::atomic<bool> counting_allocations = false;
std::atomic<std::size_t> allocations = 0;

void* counted(void* block) {
    if (block == nullptr) std::abort();
    if (counting_allocations.load(std::memory_order_relaxed)) ++allocations;
    return block;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    return counted(std::malloc(size));
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

namespace larder::bench {
namespace {

using namespace std::chrono_literals;

/// Has an empty file at every address.
class EndlessSource final : public Source {
public:
    std::string name() const override { return "endless"; }
    void list(const std::function<void(const AssetInfo&)>& /*visit*/) override {}
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        return AssetInfo{.address = std::string{address}, .bundle = "all"};
    }
    void read(const ReadRequest& /*request*/, ReadDone done) override { done(ReadData{}); }
};

std::vector<std::string> make_addresses(std::size_t count) {
    std::vector<std::string> addresses;
    addresses.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        addresses.push_back("images/tiles/forest/" + std::to_string(1'000'000 + index) + ".png");
    }
    return addresses;
}

/// An `Assets` with every address resident as an `int`.
struct Loaded {
    explicit Loaded(const std::vector<std::string>& addresses) {
        require(static_cast<bool>(assets.mount(std::make_shared<EndlessSource>())), "the source mounts");
        assets.add_loader<int>("**", [](DecodeContext&) { return 1; });
        handles.reserve(addresses.size());
        for (const std::string& address : addresses) handles.push_back(assets.load<int>(address));
        for (const Handle<int>& handle : handles) {
            while (handle.pending()) assets.update({.budget = 1ms});
        }
        require(assets.stats().resident == addresses.size(), "every asset is resident");
    }

    Assets assets{{.workers = 1}};
    std::vector<Handle<int>> handles;
};

std::size_t heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void compare_requests(std::size_t count, const std::string& label) {
    constexpr std::size_t requests = 1'000'000;
    const std::vector<std::string> addresses = make_addresses(count);
    Loaded loaded{addresses};
    std::unordered_map<std::string, std::shared_ptr<int>> map;
    for (const std::string& address : addresses) map.emplace(address, std::make_shared<int>(1));

    std::mt19937 random{1};
    std::vector<const std::string*> order(requests);
    for (const std::string*& address : order) address = &addresses[random() % count];
    const auto time_each = [&](auto request) {
        return [&order, request] {
            std::size_t sum = 0;
            const double time = seconds([&] {
                for (const std::string* address : order) sum += static_cast<std::size_t>(*request(*address));
            });
            require(sum == requests, "every request gave its asset");
            return time / requests;
        };
    };
    const auto by_larder = time_each([&](const std::string& address) { return loaded.assets.load<int>(address); });
    const auto by_map = time_each([&](const std::string& address) { return map.find(address)->second; });
    const std::vector<double> times = interleaved_medians(7, {by_larder, by_map});
    report_speedup("Request a resident asset, among " + label, times[0], "unordered_map", times[1], 1);

    counting_allocations = true;
    for (const std::string& address : addresses) loaded.assets.load<int>(address).release();
    counting_allocations = false;
    require(allocations == 0, "a request for a resident asset allocates nothing");
}

void measure_requests() {
    compare_requests(1'000, "1,000");
    compare_requests(100'000, "100,000");
}

void measure_a_million_at_rest() {
    constexpr int updates = 200'000;
    const std::vector<std::string> addresses = make_addresses(1'000'000);
    Loaded few{make_addresses(100)};
    const std::size_t before = heap_in_use();
    Loaded many{addresses};
    // The game's handles and the assets themselves, a 32-byte block each, are not bookkeeping.
    const double each = static_cast<double>(heap_in_use() - before) / 1e6 - sizeof(Handle<int>) - 32;
    report_at_most("Bookkeeping of a resident asset, its address included", each, "bytes", 256);

    const auto time_updates = [](Assets& assets) {
        return seconds([&] {
                   for (int count = 0; count < updates; ++count) assets.update({.budget = 1ms});
               }) /
               updates;
    };
    const std::vector<double> times =
        interleaved_medians(9, {[&] { return time_updates(many.assets); }, [&] { return time_updates(few.assets); }});
    report_speedup("Idle update with 1,000,000 resident", times[0], "with 100", times[1]);
}

void measure_growth() {
    const auto load_and_free = [](std::size_t count) {
        return [addresses = make_addresses(count)] {
            return seconds([&] {
                Loaded loaded{addresses};
                for (Handle<int>& handle : loaded.handles) handle.release_now();
                while (loaded.assets.stats().resident > 0) loaded.assets.update({.budget = 1ms});
            });
        };
    };
    const std::vector<double> times = interleaved_medians(3, {load_and_free(1'000'000), load_and_free(100'000)});
    report_at_most("Load and free an asset, among 1,000,000", times[0], "us");
    report_at_most("Load and free 1,000,000 assets, against 100,000", times[0] / times[1], "x", 15);
}

const Case requests_case{"assets/request", measure_requests};
const Case idle_case{"assets/idle", measure_a_million_at_rest};
const Case growth_case{"assets/growth", measure_growth};

}  // namespace
}  // namespace larder::bench
