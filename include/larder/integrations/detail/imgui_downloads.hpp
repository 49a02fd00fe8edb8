#pragma once

#include <larder/integrations/detail/imgui_widgets.hpp>

// Templates, so that a game without live updates needs neither their headers nor their library.
namespace larder::imgui::detail {

template <class Status>
inline constexpr bool is_live_status = requires(const Status& status) { status.downloads; };

template <class Progress>
void download_bar(const Progress& progress) {
    using Stage = decltype(progress.state);
    std::string label = progress.name + ": ";
    if (progress.state == Stage::checking) {
        label += "checking";
    } else if (progress.state == Stage::available) {
        label += size_text(progress.total_bytes - progress.done_bytes) + " available";
    } else {
        label += size_text(progress.done_bytes) + " of " + size_text(progress.total_bytes);
        if (!progress.paused) label += " at " + size_text(progress.bytes_per_second) + "/s";
    }
    if (progress.paused) label += ", paused";
    const auto total = static_cast<float>((std::max)(progress.total_bytes, std::uint64_t{1}));
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, IM_COL32(40, 100, 170, 255));
    ImGui::ProgressBar(static_cast<float>(progress.done_bytes) / total, {-1, 0}, "");
    ImGui::PopStyleColor();
    // A bar's own label would move with its end, and hide whatever follows a `##`.
    ImGui::SameLine(2 * ImGui::GetStyle().WindowPadding.x);
    text(label);
}

/// Draws nothing for anything but a `LiveStatus`.
template <class Status>
void draw_downloads([[maybe_unused]] const Status& status) {
    if constexpr (is_live_status<Status>) {
        if (!section("Downloads", status.downloads.size())) return;
        text("Release " + std::to_string(status.release) + (status.shipped ? ", as shipped" : "") +
             (status.can_activate ? "; a newer one is ready" : "") + "; " + size_text(status.disk_bytes) + " on disk");
        text(size_text(status.received_bytes) + " in " + std::to_string(status.requests) + " requests, " +
             size_text(status.bytes_per_second) + "/s, " + std::to_string(status.waiting_loads) + " loads waiting");
        for (const auto& download : status.downloads) download_bar(download.progress());
    }
}

}  // namespace larder::imgui::detail
