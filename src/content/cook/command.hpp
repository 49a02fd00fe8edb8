#pragma once

#include "content/cook/local_cache.hpp"
#include "content/cook/table.hpp"
#include "content/cook/tracking_context.hpp"

#include <string>

namespace larder::internal::cook {

/// What is wrong with a table's `run`; empty if nothing is.
std::string check_command(const std::vector<std::string>& run);

bool has_depfile(const Table& table);

/// Runs the table's command, whose program is at `program`, on the file at `source_path`. Notes in the work each file
/// that an argument or the depfile names. Leaves no process or file behind. Blocks.
Result<Cooked> run_command(const Table& table, const std::string& program, const std::string& source_path, Work& work,
                           InputFiles& files, LocalCache& cache);

}  // namespace larder::internal::cook
