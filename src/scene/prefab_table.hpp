#pragma once

#include "scene/gradual_map.hpp"
#include "scene/prefab_entry.hpp"

#include <larder/assets/assets.hpp>

#include <list>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::scene {

/// A world's prefabs, by address. It gives each its steps, removes those that are of no more use, and does what
/// concerns them all. The adapter may come back in to add entries, so only `step` and `clear` remove any.
class PrefabTable {
public:
    PrefabTable(Assets& assets, PoolDirectory& pools, Requests& requests, assets::Notices& notices)
        : assets_(assets), context_{pools, requests, notices} {}

    /// By any spelling; null if there is none.
    PrefabEntry* find(std::string_view address) const;

    /// Requests the prefab if it is new, or if its last request failed.
    PrefabEntry& obtain(std::string_view address, const std::source_location& from) {
        return row_for(address, from).entry;
    }

    /// The same, for a spawn or a prewarm.
    PrefabEntry& obtain_for_game(std::string_view address, const std::source_location& from);

    /// The entry of the instances that name no prefab.
    PrefabEntry& in_place();

    /// Calls `shrink_after_scene` on every entry, over the next steps if there are many.
    void shrink_all_after_scene();
    bool shrinking() const noexcept { return context_.cutbacks != 0 || next_to_shrink_ != rows_.end(); }

    void on_asset_event(const AssetEvent& event);

    void begin_update();
    bool step();

    /// Despawns and destroys every object.
    void destroy_objects();
    /// After `destroy_objects`, and once no scene has a demand.
    void clear();

private:
    struct Row {
        Row(PrefabContext& context, std::string_view address) : entry(context, std::string{address}) {}

        PrefabEntry entry;
        std::vector<std::string> spellings;
        std::list<Row>::iterator position;
        std::uint64_t update_at_last_use = 0;  // By the game; zero if it never asked.
        std::uint64_t shrinks_at_last_use = 0;
    };
    using Rows = std::list<Row>;

    struct Hash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const noexcept { return std::hash<std::string_view>{}(text); }
    };

    /// The search for what to give up after one report of memory pressure.
    struct Relief {
        Rows::iterator next;
        bool found_idle = false;
        Row* least_recent = nullptr;
    };

    Row& row_for(std::string_view address, const std::source_location& from);
    Row& add_row(std::string_view address);
    void remove(PrefabEntry& entry);
    void continue_shrinking();
    void continue_relief();

    Assets& assets_;
    PrefabContext context_;
    // Newest first. Freed in that order, their memory goes back to the system in pieces, and not all in one frame.
    Rows rows_;
    GradualMap<std::string, Row, Hash> by_address_;
    Row* in_place_ = nullptr;

    std::uint64_t updates_ = 1;
    std::uint64_t shrinks_ = 0;  // Calls of `shrink_all_after_scene`.
    Rows::iterator next_to_shrink_ = rows_.end();
    bool pressure_reported_ = false;
    std::optional<Relief> relief_;
};

}  // namespace larder::internal::scene
