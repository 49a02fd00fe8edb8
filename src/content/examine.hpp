#pragma once

#include "content/content.hpp"
#include "content/scan.hpp"
#include "core/parallel.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal {

/// What is in every file of a `Content`. Each list has an entry for each file.
struct Examination {
    std::vector<Connections> graph;
    std::vector<std::string> memos;
    std::vector<std::uint64_t> digests;  ///< Zero unless duplicates are shared and another file has the same size.
    std::optional<Error> unreadable;     ///< For the first file that could not be read. Such files seem empty.
};

/// Opens the files that `recall` has no memo for. Blocks.
Examination examine_content(const Content& content, const ScannerSet& scanners, const Parallelism& threads,
                            const decltype(SurveyOptions::recall)& recall);

}  // namespace larder::internal
