#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

namespace larder::internal {
namespace {

void add_marked_paths(const JsonNode& value, EdgeKind kind, Findings& findings) {
    findings.add(value.text, kind, PathRule::address);
    if (value.kind != JsonNode::Kind::array) return;
    for (const JsonNode& item : value.children) findings.add(item.text, kind, PathRule::address);
}

void scan_prefab_parents(const JsonNode& node, Findings& findings) {
    if (node.key == "extends" || node.key == "prefab") findings.need(node.text, PathRule::address);
    // What is in a component is the game's own, whatever its members are called.
    if (node.key == "components") return;
    for (const JsonNode& child : node.children) scan_prefab_parents(child, findings);
}

/// Whether one letter added, dropped or changed, or two swapped, makes the one word the other.
bool is_one_slip_from(std::string_view written, std::string_view word) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(written, word).in1 - written.begin());
    written.remove_prefix(same);
    word.remove_prefix(same);
    if (written.empty() || word.empty()) return written.size() + word.size() == 1;
    const bool swapped = written.size() > 1 && word.size() > 1 && written[0] == word[1] && written[1] == word[0] &&
                         written.substr(2) == word.substr(2);
    return swapped || written.substr(1) == word || written == word.substr(1) || written.substr(1) == word.substr(1);
}

/// Whether the member was surely meant to be `marker`. Keys such as `$seed` and `$line` are someone else's.
bool is_misspelling_of(const JsonNode& member, std::string_view marker) {
    const bool listed = member.kind == JsonNode::Kind::array && !member.children.empty();
    const std::string& path = listed ? member.children[0].text : member.text;
    if (member.key == marker || path.empty() || path.find("://") != std::string::npos) return false;
    const std::string key = ascii_lower(trim_blanks(member.key));
    if (key == marker || key == std::string{marker} + 's') return true;
    constexpr std::string_view words = " $seed $feed $deed $weed $reed $line $sink $pink $wink $rink $ink $blink ";
    return is_one_slip_from(key, marker) && words.find(' ' + key + ' ') == std::string_view::npos &&
           !extension_of(path).empty();
}

void remark_on_misspelt_marker(const JsonNode& member, Findings& findings) {
    constexpr std::size_t max_remarks = 10;
    for (const char* marker : {"$need", "$link"}) {
        if (findings.failures.size() >= max_remarks || !is_misspelling_of(member, marker)) continue;
        std::string remark = "\"" + member.key + "\" makes no reference; did you mean \"" + marker + "\"?";
        if (std::ranges::find(findings.failures, remark, &ScanFailure::reason) == findings.failures.end())
            findings.remark(std::move(remark));
    }
}

}  // namespace

void scan_markers(const JsonNode& root, Findings& findings) {
    if (root.key == "$need") add_marked_paths(root, EdgeKind::need, findings);
    if (root.key == "$link") add_marked_paths(root, EdgeKind::link, findings);
    if (root.key.find('$') != std::string::npos) remark_on_misspelt_marker(root, findings);
    for (const JsonNode& child : root.children) scan_markers(child, findings);
}

void scan_prefab(const JsonNode& root, Findings& findings) {
    scan_prefab_parents(root, findings);
    add_marked_paths(root["preload"], EdgeKind::need, findings);
}

}  // namespace larder::internal
