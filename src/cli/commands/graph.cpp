#include "cli/command.hpp"
#include "cli/open.hpp"
#include "core/text.hpp"

#include <set>

namespace larder::internal::cli {
namespace {

/// Graphviz reads both backslash escapes and HTML entities in a string, and refuses one that is very long.
std::string dot_string(std::string_view text) {
    constexpr std::size_t longest_part = 4096;
    std::string quoted = "\"";
    std::size_t part_start = 0;
    for (const char letter : printable(text)) {
        if (quoted.size() - part_start > longest_part) {
            part_start = quoted.append("\" + \"").size();
        }
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
        if (letter == '&') quoted += "amp;";
    }
    return quoted += '"';
}

/// No address starts with a slash, so such a node is never taken for an asset.
std::string other_node(std::string_view kind, std::string_view name) {
    return dot_string(fmt::format("/{}/{}", kind, name));
}

void print_graph_start(const Console& console) {
    console.print("digraph larder {{");
    console.print(
        "  graph [rankdir=LR, fontname=Helvetica, style=\"rounded,filled\", color=gray80, fillcolor=gray96];");
    console.print("  node [shape=box, fontname=Helvetica, fontsize=11, style=filled, fillcolor=white];");
}

void print_bundle_graph(const Console& console, const Inventory& inventory) {
    for (const BundleInfo& bundle : inventory.bundles) {
        console.print("  {0} [label={0}, shape=folder];", dot_string(bundle.name));
        for (const std::string& dependency : bundle.dependencies) {
            console.print("  {} -> {};", dot_string(bundle.name), dot_string(dependency));
        }
    }
}

void print_clusters(const Console& console, const Inventory& inventory) {
    const std::vector<std::vector<std::size_t>> members = inventory.assets_by_bundle();
    for (std::size_t bundle = 0; bundle < members.size(); ++bundle) {
        if (members[bundle].empty()) continue;
        console.print("  subgraph cluster_{} {{", bundle);
        console.print("    label={};", dot_string(inventory.assets[members[bundle][0]].bundle));
        for (const std::size_t asset : members[bundle]) {
            console.print("    {0} [label={0}];", dot_string(inventory.assets[asset].address));
        }
        console.print("  }}");
    }
}

void print_asset_edges(const Console& console, const AssetInfo& asset, std::span<const Edge> edges) {
    std::set<std::string> arrows;
    for (const Edge& edge : edges) {
        const bool stale = edge.target.empty();
        const std::string target = stale ? other_node("missing", edge.reference) : dot_string(edge.target);
        if (stale) console.print("  {} [label={}, color=red, fontcolor=red];", target, dot_string(edge.reference));
        const bool link = edge.kind == EdgeKind::link;
        const char* look = stale || edge.recovered ? (link ? " [style=dashed, color=red]" : " [color=red]")
                                                   : (link ? " [style=dashed]" : "");
        arrows.insert(target + look);
    }
    for (const std::string& arrow : arrows) console.print("  {} -> {};", dot_string(asset.address), arrow);
}

void print_unexplained_dependencies(const Console& console, const Inventory& inventory) {
    std::set<std::string_view> drawn;
    for (const auto& [from, to] : inventory.unexplained_dependencies()) {
        drawn.insert({from, to});
        console.print("  {} -> {};", other_node("bundle", from), other_node("bundle", to));
    }
    for (const std::string_view name : drawn) {
        console.print("  {} [label={}, shape=folder];", other_node("bundle", name), dot_string(name));
    }
}

void print_asset_graph(const Console& console, const Inventory& inventory) {
    print_clusters(console, inventory);
    for (std::size_t asset = 0; asset < inventory.assets.size(); ++asset) {
        print_asset_edges(console, inventory.assets[asset], inventory.edges[asset]);
    }
    print_unexplained_dependencies(console, inventory);
}

struct GraphEdge {
    std::string_view from;
    std::string_view to;
    std::string_view kind;
};

void write_graph(JsonWriter& json, const Inventory& inventory, bool of_bundles) {
    std::vector<std::string_view> nodes;
    std::vector<GraphEdge> edges;
    if (of_bundles) {
        for (const BundleInfo& bundle : inventory.bundles) {
            nodes.emplace_back(bundle.name);
            for (const std::string& other : bundle.dependencies) edges.push_back({bundle.name, other, "dependency"});
        }
    } else {
        for (std::size_t asset = 0; asset < inventory.assets.size(); ++asset) {
            const std::string_view from = nodes.emplace_back(inventory.assets[asset].address);
            for (const EdgeKind kind : {EdgeKind::need, EdgeKind::link}) {
                for (const std::string_view to : inventory.targets(asset, kind))
                    edges.push_back({from, to, name_of(kind)});
            }
        }
    }
    json.field("nodes", nodes);
    json.records("edges", edges, [&](const GraphEdge& edge) {
        json.field("from", edge.from);
        json.field("to", edge.to);
        json.field("kind", edge.kind);
    });
}

}  // namespace

Result<void> run_graph(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) return input.error();
    const Inventory inventory = take_inventory(**input);
    if (arguments.json) {
        write_graph(json, inventory, arguments.bundles);
        return {};
    }
    print_graph_start(console);
    arguments.bundles ? print_bundle_graph(console, inventory) : print_asset_graph(console, inventory);
    console.print("}}");
    return {};
}

}  // namespace larder::internal::cli
