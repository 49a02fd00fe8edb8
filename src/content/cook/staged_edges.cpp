#include "content/cook/staged_edges.hpp"

#include "content/base.hpp"
#include "content/cook/staged.hpp"
#include "core/address_parts.hpp"
#include "core/suggest.hpp"

#include <algorithm>

namespace larder::internal::cook {

std::optional<Findings> staged_findings(const ContentFile& file, const Findings& found) {
    if (!file.staged) return {};
    const Staged& staged = *file.staged;
    const Product* product = staged.early_product();
    if (product == nullptr && !staged.scanned) return {};
    const bool replaced = product != nullptr && product->references;
    const std::string own_name{file_name_of(source_of(file).address)};
    Findings findings = replaced ? Findings{} : found;
    const auto add = [&](const Product& from) {
        if (!from.references) return;
        for (const Reference& reference : *from.references) {
            const bool own_part = reference.path.starts_with('#') && &from == product;
            findings.add(own_part ? own_name + reference.path : reference.path, reference.kind, PathRule::address);
        }
    };
    if (replaced) {
        findings.understood = true;
        add(*product);
    } else if (staged.scanned) {
        add(staged.scanned->yield.products[0]);
        for (const std::string& reason : staged.scanned->yield.warnings) findings.fail(reason);
    }
    if (product != nullptr && staged.part.empty()) {
        for (const Product& part : std::span{staged.cooked->yield.products}.subspan(1)) {
            findings.link(own_name + '#' + part.part, PathRule::address);
        }
    }
    findings.remove_repeats();
    return findings;
}

void mark_missing_parts(const FileIndex& index, std::string_view from, ResolvedFile& resolved) {
    for (ResolvedReference& reference : resolved.references) {
        if (!reference.target) continue;
        const ContentFile& target = index[*reference.target];
        const std::string_view written = file_name_of(reference.written);
        if (std::ranges::count(written, '#') <= std::ranges::count(file_name_of(target.address), '#')) continue;
        std::vector<std::string_view> names;
        for (const ContentFile& file : index.starting_with(target.address + '#')) {
            const std::string_view name = std::string_view{file.address}.substr(target.address.size() + 1);
            const bool cooked_part = file.only_in_base ? file.base->part : is_part(file);
            if (cooked_part && name.find_first_of("#/") == std::string_view::npos) names.push_back(name);
        }
        if (names.empty()) continue;
        const std::string_view closest = closest_word(written.substr(written.rfind('#') + 1), names);
        std::string reason = "\"" + reference.written + "\" is no part of \"" + target.address + "\"";
        if (!closest.empty()) reason += "; did you mean \"#" + std::string{closest} + "\"?";
        resolved.warnings.emplace_back(ErrorCode::not_found, std::move(reason), std::string{from});
        reference.target.reset();
        reference.recovered = false;
    }
}

}  // namespace larder::internal::cook
