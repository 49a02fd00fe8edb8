#pragma once

#include <larder/assets/reports.hpp>

#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

// The inspector's pieces. A name is never given to ImGui as a label or a format, where `##` and `%` have meanings.
namespace larder::imgui::detail {

inline void text(std::string_view words) {
    const char* start = words.empty() ? "" : words.data();
    ImGui::TextUnformatted(start, start + words.size());
}

inline std::string one_decimal(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.1f", number);
    return digits;
}

inline std::string size_text(std::uint64_t bytes) {
    if (bytes < 1024) return std::to_string(bytes) + " B";
    auto size = static_cast<double>(bytes) / 1024;
    for (const char* unit : {" KiB", " MiB"}) {
        if (size < 1024) return one_decimal(size) + unit;
        size /= 1024;
    }
    return one_decimal(size) + " GiB";
}

inline std::string milliseconds_text(std::chrono::microseconds time) {
    return one_decimal(static_cast<double>(time.count()) / 1000);
}

inline const char* state_name(const AssetSnapshot& asset) {
    if (asset.state == State::ready) return asset.handles + asset.dependants > 0 ? "in use" : "unused";
    if (asset.state == State::pending) return "loading";
    return asset.state == State::failed ? "failed" : "cancelled";
}

/// A template, so that a game without scenes needs none of their headers.
template <class Stage>
const char* stage_name(Stage stage) {
    switch (stage) {
        case Stage::loading:
            return "loading";
        case Stage::preparing:
            return "preparing";
        case Stage::waiting:
            return "waiting";
        case Stage::activating:
            return "activating";
        case Stage::active:
            return "active";
        case Stage::unloading:
            return "unloading";
        case Stage::unloaded:
            break;
    }
    return "unloaded";
}

/// The chain's message, without the folders of the source file.
inline std::string chain_text(HoldChain chain) {
    chain.file.erase(0, chain.file.find_last_of("/\\") + 1);
    return chain.message();
}

inline void asset_tooltip(const AssetSnapshot& asset) {
    ImGui::BeginTooltip();
    text(asset.address);
    text(std::string{asset.type.name} + ", version " + std::to_string(asset.version) + ", bundle " + asset.bundle);
    text("read " + milliseconds_text(asset.read_time) + " ms, decode " + milliseconds_text(asset.decode_time) +
         " ms, finish " + milliseconds_text(asset.finish_time) + " ms");
    ImGui::EndTooltip();
}

inline void memory_bar(std::uint64_t used, std::uint64_t budget) {
    if (budget == (std::numeric_limits<std::uint64_t>::max)()) return text(size_text(used) + ", with no budget");
    const bool over = used > budget;
    const float part = used >= budget ? 1 : static_cast<float>(used) / static_cast<float>(budget);
    const std::string label = size_text(used) + " of " + size_text(budget) + (over ? ": over budget" : "");
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, over ? IM_COL32(190, 50, 50, 255) : IM_COL32(30, 130, 100, 255));
    ImGui::ProgressBar(part, {-1, 0}, label.c_str());
    ImGui::PopStyleColor();
}

inline bool section(const std::string& name, std::size_t count) {
    const std::string label = name + " (" + std::to_string(count) + ")###" + name;
    return ImGui::CollapsingHeader(label.c_str(), ImGuiTreeNodeFlags_DefaultOpen);
}

template <class Value>
void cell(const Value& value) {
    ImGui::TableNextColumn();
    if constexpr (std::is_integral_v<Value>) {
        text(std::to_string(value));
    } else {
        text(value);
    }
}

template <class... Values>
void cells(const Values&... values) {
    (cell(values), ...);
}

/// Scrolls past a few rows, and calls `draw_row(index)` only for those in sight. The first column takes the spare
/// width.
template <class DrawRow>
void table(const char* id, std::initializer_list<const char*> columns, std::size_t rows, DrawRow draw_row) {
    constexpr std::size_t most_in_sight = 7;
    const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    const float height = row_height * static_cast<float>(1 + (std::min)(rows, most_in_sight)) + 1;
    const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersInnerV;
    if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags, {0, height})) return;
    ImGuiTableColumnFlags width = ImGuiTableColumnFlags_WidthStretch;
    for (const char* column : columns) {
        ImGui::TableSetupColumn(column, width);
        width = ImGuiTableColumnFlags_WidthFixed;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::TableNextRow();
            ImGui::PushID(row);
            draw_row(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

}  // namespace larder::imgui::detail
