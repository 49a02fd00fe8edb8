#pragma once

#include <larder/assets.hpp>
#include <larder/integrations/detail/imgui_downloads.hpp>
#include <larder/integrations/detail/imgui_widgets.hpp>
#include <larder/pool/stats.hpp>

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace larder::imgui {

/// A live view of memory, the queue, assets, bundles, scenes, pools and downloads, and of why an asset is resident.
/// It holds no handle and changes nothing. Use it on the owner thread of the `Assets`, with Dear ImGui 1.86 or later.
class Inspector {
public:
    /// Draws into the current window. Each of `others` is a `World`, a `PoolRegistry`, a `Pool` or a `LiveStatus`.
    /// The totals are read on every call, and the lists, which visit every asset, four times a second.
    template <class... Others>
    void draw(const Assets& assets, const Others&... others) {
        const AssetStats stats = assets.stats();
        if (std::abs(ImGui::GetTime() - refreshed_at_) >= refresh_seconds) {
            refresh(assets, stats);
            (collect(others), ...);
            std::sort(pools_.begin(), pools_.end(), [](const PoolStats& left, const PoolStats& right) {
                return std::tie(right.peak, left.name) < std::tie(left.peak, right.name);
            });
        }
        ImGui::PushID(this);
        draw_totals(stats);
        (detail::draw_downloads(others), ...);
        if (detail::section("Assets", snapshot_.assets.size())) draw_assets(assets);
        if (!queue_.empty() && detail::section("Queue", queue_.size())) draw_queue();
        if (!pools_.empty() && detail::section("Pools", pools_.size())) draw_pools();
        if (!scenes_.empty() && detail::section("Scenes", scenes_.size())) draw_scenes();
        if (detail::section("Bundles", snapshot_.bundles.size())) draw_bundles();
        ImGui::PopID();
    }

    /// Shows why `address` is resident, as a click on its row does. Empty selects nothing.
    void select(std::string address) {
        selected_ = std::move(address);
        reasons_known_ = false;
    }

    /// Valid until the next `draw` or `select`.
    std::string_view selected() const noexcept { return selected_; }

private:
    static constexpr double refresh_seconds = 0.25;

    struct SceneRow {
        std::string address;
        const char* stage = "";
        float progress = 0;
    };

    void refresh(const Assets& assets, const AssetStats& stats) {
        refreshed_at_ = ImGui::GetTime();
        snapshot_ = assets.snapshot();
        std::rotate(history_.begin(), history_.begin() + 1, history_.end());
        history_.back() = static_cast<float>(stats.resident_bytes);
        queue_.clear();
        for (std::size_t index = 0; index < snapshot_.assets.size(); ++index) {
            if (snapshot_.assets[index].state == State::pending) queue_.push_back(index);
        }
        std::sort(queue_.begin(), queue_.end(), [&](std::size_t left, std::size_t right) {
            return std::pair{snapshot_.assets[right].priority, left} <
                   std::pair{snapshot_.assets[left].priority, right};
        });
        pools_.clear();
        scenes_.clear();
        listed_known_ = reasons_known_ = false;
    }

    template <class Pools>
    void collect(const Pools& pools) {
        if constexpr (requires { pools.scenes(); }) {
            for (PoolStats& pool : pools.pool_stats()) pools_.push_back(std::move(pool));
            for (auto& scene : pools.scenes()) {
                scenes_.push_back({std::move(scene.address), detail::stage_name(scene.stage), scene.progress});
            }
        } else if constexpr (requires { pools.stats().begin(); }) {
            for (PoolStats& pool : pools.stats()) pools_.push_back(std::move(pool));
        } else if constexpr (!detail::is_live_status<Pools>) {
            pools_.emplace_back(pools.stats()).name = pools.type().name;
        }
    }

    void draw_totals(const AssetStats& stats) const {
        detail::memory_bar(stats.resident_bytes, stats.memory_budget);
        const float top = (std::max)(1.F, *std::max_element(history_.begin(), history_.end()) * 1.2F);
        ImGui::PlotLines("##memory", history_.data(), static_cast<int>(history_.size()), 0, nullptr, 0, top,
                         {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() * 1.5F});
        using std::to_string;
        detail::text(to_string(stats.resident) + " resident, " + to_string(stats.unused) + " unused, " +
                     to_string(stats.loaded) + " loaded, " + to_string(stats.failed) + " failed");
        detail::text(to_string(stats.queued) + " queued, " + to_string(stats.in_flight) + " in flight (peak " +
                     to_string(stats.peak_in_flight) + "), " + detail::size_text(stats.decoded_bytes) + " to finish");
    }

    void draw_assets(const Assets& assets) {
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 16);
        const bool filtered = ImGui::InputTextWithHint("##filter", "Filter: png,-ui/", filter_.data(), filter_.size());
        ImGui::SameLine();
        if (ImGui::Checkbox("Largest first", &largest_first_) || filtered || !listed_known_) list_assets();

        const auto columns = {"Address", "State", "Size", "Handles", "Needed by", "Load ms"};
        detail::table("assets", columns, listed_.size(), [&](std::size_t row) {
            const AssetSnapshot& asset = snapshot_.assets[listed_[row]];
            ImGui::TableNextColumn();
            if (ImGui::Selectable("##row", asset.address == selected_, ImGuiSelectableFlags_SpanAllColumns)) {
                select(asset.address);
            }
            if (ImGui::IsItemHovered()) detail::asset_tooltip(asset);
            ImGui::SameLine(0, 0);
            detail::text(asset.address);
            detail::cells(detail::state_name(asset), detail::size_text(asset.bytes), asset.handles, asset.dependants,
                          detail::milliseconds_text(asset.read_time + asset.decode_time + asset.finish_time));
        });
        if (!selected_.empty()) draw_reasons(assets);
    }

    void list_assets() {
        listed_known_ = true;
        listed_.clear();
        const ImGuiTextFilter filter{filter_.data()};
        for (std::size_t index = 0; index < snapshot_.assets.size(); ++index) {
            if (filter.PassFilter(snapshot_.assets[index].address.c_str())) listed_.push_back(index);
        }
        if (!largest_first_) return;
        std::sort(listed_.begin(), listed_.end(), [&](std::size_t left, std::size_t right) {
            return std::pair{snapshot_.assets[right].bytes, left} < std::pair{snapshot_.assets[left].bytes, right};
        });
    }

    /// Two versions of a reloaded asset give the same chain, which is listed once.
    void list_reasons(const Assets& assets) {
        reasons_.clear();
        for (const HoldChain& chain : assets.why(selected_)) {
            std::string reason = detail::chain_text(chain);
            if (std::count(reasons_.begin(), reasons_.end(), reason) == 0) reasons_.push_back(std::move(reason));
        }
    }

    void draw_reasons(const Assets& assets) {
        if (!std::exchange(reasons_known_, true)) list_reasons(assets);
        ImGui::PushTextWrapPos();
        detail::text(reasons_.empty() ? "Nothing holds " + selected_ : "Why " + selected_ + " is resident:");
        constexpr std::size_t nearest = 3;
        for (std::size_t index = 0; index < reasons_.size(); ++index) {
            const ImGuiTreeNodeFlags flat = ImGuiTreeNodeFlags_NoTreePushOnOpen;
            if (index == nearest &&
                !ImGui::TreeNodeEx("more", flat, "%d more", static_cast<int>(reasons_.size() - index)))
                break;
            ImGui::Bullet();
            detail::text(reasons_[index]);
        }
        ImGui::PopTextWrapPos();
    }

    void draw_queue() const {
        detail::table("queue", {"Address", "Priority", "Bundle"}, queue_.size(), [&](std::size_t row) {
            const AssetSnapshot& asset = snapshot_.assets[queue_[row]];
            detail::cells(asset.address, asset.priority, asset.bundle);
        });
    }

    void draw_pools() const {
        const auto columns = {"Pool", "Live", "Idle", "Peak", "Reused", "Refused", "Size"};
        detail::table("pools", columns, pools_.size(), [&](std::size_t row) {
            const PoolStats& pool = pools_[row];
            detail::cells(pool.name, pool.live, pool.idle, pool.peak, pool.reused, pool.refused,
                          detail::size_text(pool.bytes));
        });
    }

    void draw_scenes() const {
        detail::table("scenes", {"Scene", "Stage", "Progress"}, scenes_.size(), [&](std::size_t row) {
            const SceneRow& scene = scenes_[row];
            detail::cells(scene.address, scene.stage, std::to_string(static_cast<int>(scene.progress * 100)) + '%');
        });
    }

    void draw_bundles() const {
        const auto columns = {"Bundle", "State", "Assets", "Resident", "On disk"};
        detail::table("bundles", columns, snapshot_.bundles.size(), [&](std::size_t row) {
            const BundleSnapshot& bundle = snapshot_.bundles[row];
            detail::cells(bundle.info.name,
                          bundle.info.open        ? "open"
                          : bundle.info.on_demand ? "on demand"
                                                  : "closed",
                          bundle.assets, detail::size_text(bundle.bytes), detail::size_text(bundle.info.size));
        });
    }

    double refreshed_at_ = -refresh_seconds;
    Snapshot snapshot_;
    std::array<float, 120> history_{};
    std::vector<std::size_t> queue_;   ///< Indices into the snapshot's assets, highest priority first.
    std::vector<std::size_t> listed_;  ///< Those that pass the filter, in the order shown.
    bool listed_known_ = false;
    std::array<char, 128> filter_{};
    bool largest_first_ = false;
    std::string selected_;
    std::vector<std::string> reasons_;
    bool reasons_known_ = false;
    std::vector<PoolStats> pools_;
    std::vector<SceneRow> scenes_;
};

}  // namespace larder::imgui
