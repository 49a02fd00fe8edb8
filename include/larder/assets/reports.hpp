#pragma once

#include <larder/assets/detail/slot.hpp>
#include <larder/core/source.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What `Assets` tells the game about itself. All are plain values.
namespace larder {

struct UpdateReport {
    std::size_t steps = 0;
    bool out_of_budget = false;    ///< It stopped at a limit, and may have more to do.
    std::optional<Error> error{};  ///< `reentrant_call` if it was nested, and so did nothing.
};

struct AssetEvent {
    enum class Kind : std::uint8_t {
        reloaded,         ///< Handles now give a new version, or a request that had failed gives its asset.
        reload_failed,    ///< The old version stays; `error` says why.
        freed,            ///< A released asset is gone.
        memory_pressure,  ///< In each update that ends `bytes` over budget with nothing unused left to evict.
    };

    Kind kind = Kind::reloaded;
    std::string address{};
    TypeId type{};
    std::uint64_t bytes = 0;  ///< The asset's cost, or the excess.
    std::optional<Error> error{};
};

struct AssetStats {
    std::size_t resident = 0;  ///< Assets in memory: in use, unused, and old versions that are still held.
    std::uint64_t resident_bytes = 0;
    std::uint64_t memory_budget = 0;
    std::size_t unused = 0;   ///< Resident only by their grace period.
    std::size_t pending = 0;  ///< Loads and reloads that have not ended, at any stage.
    std::size_t queued = 0;   ///< Waiting for a slot.
    std::size_t in_flight = 0;
    std::size_t peak_in_flight = 0;
    std::uint64_t decoded_bytes = 0;  ///< Waiting for the owner, or for their needs.
    std::uint64_t loaded = 0;         ///< Since the start; reloads count.
    std::uint64_t loaded_bytes = 0;   ///< File bytes of those.
    std::uint64_t failed = 0;
    std::size_t fetching = 0;  ///< Waiting for a source to fetch their bytes; see `Source::prepare`.
};

/// One asset that is resident or loading.
struct AssetSnapshot {
    std::string address{};
    TypeId type{};
    State state = State::pending;
    std::string bundle{};
    std::size_t handles = 0;     ///< The game's handles and pins.
    std::size_t dependants = 0;  ///< Assets and groups that need it.
    std::uint64_t bytes = 0;
    std::uint32_t version = 0;
    int priority = 0;  ///< With what it inherits; zero unless loading.
    std::chrono::microseconds read_time{};
    std::chrono::microseconds decode_time{};
    std::chrono::microseconds finish_time{};
    std::optional<Error> error{};  ///< Why it is an old version: its reload failed, or that of one of its needs.
};

struct BundleSnapshot {
    std::string source{};
    BundleInfo info{};
    std::size_t assets = 0;  ///< Resident ones from this bundle.
    std::uint64_t bytes = 0;
};

struct Snapshot {
    std::vector<AssetSnapshot> assets{};  ///< By address.
    std::vector<BundleSnapshot> bundles{};
};

/// One reason that an asset is in memory.
struct HoldChain {
    enum class Holder : std::uint8_t {
        handle,  ///< The game has a handle, group or pin.
        grace,   ///< It was released, and its time has not come.
        need,    ///< The game copied a `Need` out of an asset that is gone.
    };

    Holder holder = Holder::handle;
    std::string file{};  ///< Of the request, with `AssetsOptions::track_requests`.
    std::uint32_t line = 0;
    std::vector<std::string> addresses{};  ///< From what is held, through needs, to the asset.

    /// One line: "game.cpp:40 holds level.tmx -> tiles.png".
    std::string message() const;
};

}  // namespace larder
