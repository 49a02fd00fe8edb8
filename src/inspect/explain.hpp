#pragma once

#include "inspect/inventory.hpp"

namespace larder::internal::inspect {

struct ExplainedProblem {
    Problem problem;
    std::vector<std::string> meant{};  ///< The addresses that a stale reference may have meant.
    std::string remark{};              ///< What else its warning says, such as that the file is excluded.
};

struct Explanations {
    std::vector<ExplainedProblem> problems;
    std::vector<Error> other_warnings;  ///< Those that are about none of the problems.
};

/// Joins the inventory's problems with the warnings that were given of them, so that each is told once, and whole.
Explanations explain_problems(const Inventory& inventory, std::span<const Error> warnings);

}  // namespace larder::internal::inspect
