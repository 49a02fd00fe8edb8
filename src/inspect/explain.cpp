#include "inspect/explain.hpp"

#include "content/advice.hpp"

#include <algorithm>

namespace larder::internal::inspect {
namespace {

void add_guesses(const Inventory& inventory, std::span<ExplainedProblem> problems) {
    std::optional<Advisor> advisor;
    for (ExplainedProblem& explained : problems) {
        if (explained.problem.resolved) continue;
        if (!advisor) {
            std::vector<std::string> addresses;
            addresses.reserve(inventory.assets.size());
            for (const AssetInfo& asset : inventory.assets) addresses.push_back(asset.address);
            advisor.emplace(std::move(addresses));
        }
        explained.meant = advisor->meant_by(explained.problem.from, explained.problem.reference);
    }
}

/// `said` follows the quoted reference in its warning.
std::string remark_from(std::string_view said, const ExplainedProblem& explained) {
    if (const std::optional<std::string>& resolved = explained.problem.resolved) {
        // The problem already says which file was used, which leaves the reason.
        const std::string used = "\"" + *resolved + "\": ";
        const std::size_t at = said.find(used);
        if (at != std::string_view::npos) return "Recovered: " + std::string{said.substr(at + used.size())} + ".";
    }
    if (!explained.meant.empty()) said = said.substr(0, said.find("; did you mean "));
    return said == " is missing" ? std::string{} : "It" + std::string{said} + (said.ends_with('?') ? "" : ".");
}

}  // namespace

Explanations explain_problems(const Inventory& inventory, std::span<const Error> warnings) {
    Explanations found;
    for (Problem& problem : inventory.problems()) found.problems.push_back({std::move(problem)});
    add_guesses(inventory, found.problems);
    const auto file_of = [](const ExplainedProblem& explained) { return std::string_view{explained.problem.from}; };
    for (const Error& warning : warnings) {
        const std::string reason = warning.reason();
        const auto of_file = std::ranges::equal_range(found.problems, warning.address(), {}, file_of);
        const auto subject = std::ranges::find_if(of_file, [&](const ExplainedProblem& explained) {
            return reason.starts_with("\"" + explained.problem.reference + "\"");
        });
        if (subject == of_file.end()) {
            found.other_warnings.push_back(warning);
        } else {
            subject->remark =
                remark_from(std::string_view{reason}.substr(subject->problem.reference.size() + 2), *subject);
        }
    }
    return found;
}

}  // namespace larder::internal::inspect
