#pragma once

#include "content/content.hpp"

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace larder::internal {

/// Sorted.
std::vector<std::string> labels_of(const Content& content, std::uint32_t file);

/// Works out the sets of one content's files. Files that the same patterns match share one answer.
class FileSetFinder {
public:
    explicit FileSetFinder(const Content& content) : content_(content) {}

    /// For a file that goes into `bundle`. Null if it is in no set.
    std::shared_ptr<const FileSets> of(std::uint32_t file, const PlannedBundle& bundle);

private:
    /// The patterns of labels and of bundles that match, and the top folder where that stands in for a table.
    using Key = std::tuple<std::vector<std::uint32_t>, std::vector<std::uint32_t>, std::string_view>;

    const Content& content_;
    std::map<Key, std::shared_ptr<const FileSets>> known_;
};

}  // namespace larder::internal
