#pragma once

#include "pack/games.hpp"

#include <larder/assets.hpp>
#include <larder/pack.hpp>

#include <algorithm>
#include <atomic>

// Mounting, and getting some files into memory on two threads.
namespace larder::bench {

struct Loaded {
    Cost cost;
    std::uint64_t sum = 0;  ///< Of the bytes. Both sides add them up on the threads that read them.
};

enum class Asking : std::uint8_t { one_by_one, as_a_group };

inline Loaded load_and_keep(const std::function<std::shared_ptr<Source>()>& open,
                            const std::vector<std::string>& addresses, Asking asking = Asking::one_by_one) {
    struct Kept {
        Bytes bytes;
    };
    Assets assets{{.workers = 2}};
    std::atomic<std::uint64_t> sum = 0;
    assets.add_loader<Kept>("**", [&sum](DecodeContext& context) {
        sum += sum_bytes(context.bytes());
        return Kept{context.bytes()};
    });
    std::vector<AnyHandle> requests;
    std::shared_ptr<Source> source;
    const Cost cost = cost_of([&] {
        source = open();
        must(assets.mount(source));
        if (asking == Asking::as_a_group) {
            requests.push_back(assets.load_group<Kept>({.addresses = addresses}));
        } else {
            for (const std::string& address : addresses) requests.push_back(assets.load<Kept>(address));
        }
        for (const AnyHandle& request : requests) require(static_cast<bool>(assets.wait(request)), "it loads");
    });
    requests.clear();
    assets.collect();
    require(assets.stats().resident == 0 && std::ranges::none_of(source->bundles(), &BundleInfo::open),
            "nothing is left resident or open");
    return {cost, sum};
}

}  // namespace larder::bench
