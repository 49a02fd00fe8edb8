#include "scene/prefab_table.hpp"

#include <larder/core/address.hpp>

namespace larder::internal::scene {
namespace {

/// Under memory pressure, a pool that has live instances and was used within this many updates is left alone.
constexpr std::uint64_t recent_updates = 60;

}  // namespace

PrefabEntry* PrefabTable::find(std::string_view address) const {
    Row* row = by_address_.find(address);
    if (row == nullptr) {
        if (const Result<std::string> normal = normalize_address(address)) row = by_address_.find(*normal);
    }
    return row != nullptr ? &row->entry : nullptr;
}

PrefabTable::Row& PrefabTable::add_row(std::string_view address) {
    const auto row = rows_.emplace(rows_.begin(), context_, address);
    row->position = row;
    return *row;
}

PrefabTable::Row& PrefabTable::row_for(std::string_view address, const std::source_location& from) {
    if (Row* known = by_address_.find(address)) {
        if (PrefabEntry& entry = known->entry; entry.handle().failed()) [[unlikely]] {
            entry.end_requests(entry.handle().error());
            entry.set_handle(assets_.load<Prefab>(address, {}, from));
        }
        return *known;
    }
    const Result<std::string> normal = normalize_address(address);
    const bool respelt = normal && *normal != address;
    Row& row = respelt ? row_for(*normal, from) : add_row(address);
    by_address_.insert(row.spellings.emplace_back(address), &row);
    if (!respelt) row.entry.set_handle(assets_.load<Prefab>(address, {}, from));
    return row;
}

PrefabEntry& PrefabTable::obtain_for_game(std::string_view address, const std::source_location& from) {
    Row& row = row_for(address, from);
    row.update_at_last_use = updates_;
    row.shrinks_at_last_use = shrinks_;
    row.entry.want_for_game();
    return row.entry;
}

PrefabEntry& PrefabTable::in_place() {
    if (in_place_ == nullptr) in_place_ = &add_row("(no prefab)");
    return in_place_->entry;
}

void PrefabTable::remove(PrefabEntry& entry) {
    const bool is_in_place = in_place_ != nullptr && &in_place_->entry == &entry;
    Row& row = is_in_place ? *std::exchange(in_place_, nullptr) : *by_address_.find(entry.address());
    for (const std::string& spelling : row.spellings) by_address_.erase(spelling);
    if (next_to_shrink_ == row.position) ++next_to_shrink_;
    if (relief_ && relief_->next == row.position) ++relief_->next;
    if (relief_ && relief_->least_recent == &row) relief_->least_recent = nullptr;
    // Its pools go once nothing can find it, because a blueprint's destructor is the game's code.
    Rows removed;
    removed.splice(removed.end(), rows_, row.position);
    entry.remove_pools();
}

void PrefabTable::shrink_all_after_scene() {
    ++shrinks_;
    next_to_shrink_ = rows_.begin();
    continue_shrinking();
}

void PrefabTable::continue_shrinking() {
    for (std::size_t looks = 0; looks < looks_per_step && next_to_shrink_ != rows_.end(); ++looks) {
        Row& row = *next_to_shrink_++;
        // What the game has asked for since is the next scene's.
        if (row.shrinks_at_last_use != shrinks_) row.entry.shrink_after_scene();
    }
}

void PrefabTable::on_asset_event(const AssetEvent& event) {
    if (event.kind == AssetEvent::Kind::memory_pressure) pressure_reported_ = true;
    if (event.kind != AssetEvent::Kind::reloaded) return;
    if (Row* row = by_address_.find(event.address)) row->entry.in_queue().wake();
}

void PrefabTable::continue_relief() {
    using Spare = PrefabEntry::Spare;
    Relief& relief = *relief_;
    for (std::size_t looks = 0; looks < looks_per_step && relief.next != rows_.end(); ++looks) {
        Row& row = *relief.next++;
        const std::uint64_t used = row.update_at_last_use;
        if (used != 0 && updates_ - used <= recent_updates && row.entry.live() != 0) continue;
        const Spare spare = row.entry.spare();
        if (spare == Spare::idle_objects) {
            relief.found_idle = true;
            row.entry.give_up(spare);
        } else if (spare == Spare::whole_pool) {
            if (relief.least_recent == nullptr || used <= relief.least_recent->update_at_last_use)
                relief.least_recent = &row;
        }
    }
    if (relief.next != rows_.end()) return;
    // One pool for each report, so that no more assets go than have to.
    if (!relief.found_idle && relief.least_recent != nullptr) {
        relief.least_recent->entry.give_up(relief.least_recent->entry.spare());
    }
    relief_.reset();
}

void PrefabTable::begin_update() {
    ++updates_;
    if (std::exchange(pressure_reported_, false) && !relief_) {
        relief_ = Relief{rows_.begin()};
        continue_relief();
    }
    context_.queue.check_sleepers([](const PrefabEntry& entry) { return entry.may_have_work(); });
}

bool PrefabTable::step() {
    const bool walking = next_to_shrink_ != rows_.end() || relief_;
    if (next_to_shrink_ != rows_.end()) continue_shrinking();
    if (relief_) continue_relief();
    // More than `check_sleepers` wakes, so that an update with nothing to do takes no step.
    for (std::size_t looks = 0; looks < 2 * looks_per_step; ++looks) {
        PrefabEntry* entry = context_.queue.next();
        if (entry == nullptr) return walking;
        if (entry->step()) {
            // So that a long prewarm holds up no other prefab.
            entry->in_queue().yield();
            return true;
        }
        entry->in_queue().sleep();
        if (entry->can_go()) {
            remove(*entry);
            return true;
        }
    }
    return true;
}

void PrefabTable::destroy_objects() {
    // Pools are emptied before any object is destroyed, so that an object's hook can still despawn another.
    for (const PrefabPool& pool : context_.pools.all()) pool.objects().release_all();
    for (const PrefabPool& pool : context_.pools.all()) pool.objects().shrink(0);
}

void PrefabTable::clear() {
    while (!rows_.empty()) {
        PrefabEntry& entry = rows_.front().entry;
        entry.end_requests(Error{ErrorCode::cancelled, "the world was cleared", entry.address()});
        remove(entry);
    }
}

}  // namespace larder::internal::scene
