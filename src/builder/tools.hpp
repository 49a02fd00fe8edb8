#pragma once

#include <larder/builder.hpp>

#include "content/survey.hpp"
#include "pack/catalog.hpp"

#include <set>
#include <string>

// The scanners and cookers that a pack records, so that a tool without them does not quietly make a poorer one.
namespace larder::internal::builder {

/// What to record: every scanner of the options, and the cookers that some file of the survey uses.
std::set<pack::Tool> tools_used(const Survey& survey, const BuildOptions& options);

/// Fails if the pack in `output`, if there is one, records a tool that the options lack.
Result<void> check_tools(const std::string& output, const BuildOptions& options);

}  // namespace larder::internal::builder
