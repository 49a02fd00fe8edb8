#include "cli/report/page.hpp"

#include "cli/json_records.hpp"
#include "inspect/explain.hpp"

#include <algorithm>
#include <sstream>

// The data's shape is declared in data.d.ts.
namespace larder::internal::cli {
namespace {

constexpr unsigned char report_template[] = {
#include "report_template.inc"
};

/// A column for each field, which is a fraction of the size of a record for each asset.
void write_asset_columns(JsonWriter& json, const Inventory& inventory) {
    json.key("addresses").array(inventory.assets, [&](const AssetInfo& asset) { json.value(asset.address); });
    json.key("sizes").array(inventory.assets, [&](const AssetInfo& asset) { json.value(asset.size); });
    json.key("homes").array(inventory.assets, [&](const AssetInfo& asset) {
        json.value(inventory.find_bundle(asset.bundle).value_or(inventory.bundles.size()));
    });
    if (std::ranges::any_of(inventory.assets, [](const AssetInfo& asset) { return !asset.labels.empty(); })) {
        json.key("labels").array(inventory.assets, [&](const AssetInfo& asset) { json.value(asset.labels); });
    }
    if (std::ranges::any_of(inventory.assets, [](const AssetInfo& asset) { return !asset.cooker.empty(); })) {
        json.key("cooked").array(inventory.assets, [&](const AssetInfo& asset) {
            asset.cooker.empty() ? json.value(std::optional<int>{}) : json.object([&] { write_cooking(json, asset); });
        });
    }
    const std::vector<std::vector<Arc>> references = inventory.references();
    for (const EdgeKind kind : {EdgeKind::need, EdgeKind::link}) {
        json.key(kind == EdgeKind::need ? "needs" : "links").array(references, [&](const std::vector<Arc>& arcs) {
            json.array(arcs, [&](const Arc& arc) {
                if (arc.kind == kind) json.value(arc.asset);
            });
        });
    }
}

/// The columns that only a Unity build has.
void write_note_columns(JsonWriter& json, Input& input, const Inventory& inventory) {
    if (input.kind() != inspect::InputKind::unity) return;
    std::vector<inspect::AssetNotes> notes;
    notes.reserve(inventory.assets.size());
    for (const AssetInfo& asset : inventory.assets) notes.push_back(input.notes(asset));
    if (std::ranges::any_of(notes, [](const auto& note) { return !note.keys.empty(); })) {
        json.key("keys").array(notes, [&](const auto& note) { json.value(note.keys); });
    }
    json.key("classes").array(notes, [&](const auto& note) { json.value(note.class_name); });
    json.field("totals", input.loaded_sizes(inventory.assets));
}

/// Sorted, so that the page does not depend on which thread spoke first.
std::vector<std::string> sorted_messages(const std::vector<Error>& errors) {
    std::vector<std::string> messages;
    messages.reserve(errors.size());
    for (const Error& error : errors) messages.push_back(error.message());
    std::ranges::sort(messages);
    return messages;
}

/// Comes last, when the console has been told everything.
void write_complaints(JsonWriter& json, const Inventory& inventory, const Console& console) {
    const Explanations explanations = explain_problems(inventory, console.warnings());
    json.records("problems", explanations.problems, [&](const ExplainedProblem& explained) {
        write_problem(json, explained.problem);
        if (!explained.meant.empty()) json.field("meant", explained.meant);
        if (!explained.remark.empty()) json.field("remark", explained.remark);
    });
    json.field("warnings", sorted_messages(explanations.other_warnings));
    json.field("errors", sorted_messages(console.errors()));
}

std::string report_data(Input& input, const Console& console, std::string_view title) {
    const Inventory inventory = take_inventory(input);
    std::ostringstream text;
    JsonWriter json{text};
    json.object([&] {
        json.field("title", title);
        json.field("kind", to_string(input.kind()));
        json.key("assets").object([&] {
            write_asset_columns(json, inventory);
            write_note_columns(json, input, inventory);
        });
        write_bundles(json, inventory.bundles);
        json.key("duplicates").object([&] { write_duplicates(json, input.duplicates(inventory.assets)); });
        json.records("unused", input.unused(inventory), [&](const UnusedAsset& asset) {
            json.field("address", asset.address);
            json.field("size", asset.size);
        });
        json.records("unread", input.unread(inventory), [&](const UnreadFormat& format) {
            json.field("extension", format.extension);
            json.field("files", format.files);
        });
        write_complaints(json, inventory, console);
    });
    return std::move(text).str();
}

}  // namespace

std::string make_report_page(Input& input, const Console& console, std::string_view title) {
    constexpr std::string_view placeholder = "REPORT_DATA";
    const std::string_view frame{reinterpret_cast<const char*>(report_template), sizeof report_template};
    const std::size_t gap = frame.find(placeholder);
    std::string page{frame.substr(0, gap)};
    for (const char letter : report_data(input, console, title)) {
        // Only a "<" can end the script element that holds the data, and JSON has one only inside a string.
        letter == '<' ? page += "\\u003c" : page += letter;
    }
    return page += frame.substr(gap + placeholder.size());
}

bool is_report_page(const std::string& path) {
    return first_bytes_of(path, 1024).find("<title>Larder report</title>") != std::string::npos;
}

}  // namespace larder::internal::cli
