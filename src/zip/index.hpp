#pragma once

#include <larder/zip.hpp>

#include "zip/entry.hpp"

#include <optional>
#include <string>
#include <vector>

namespace larder::internal::zip {

constexpr std::string_view config_address = "larder.toml";

struct Member {
    std::string address;
    Entry entry;
    bool is_link = false;  ///< Once the index is made, `entry` is that of the file that it leads to.
};

/// The files of a zip, as its folder would have them.
struct Index {
    std::vector<Member> members;   ///< Sorted by address, each once.
    std::optional<Member> config;  ///< `larder.toml`, which is no asset.

    /// Null if there is none.
    const Member* find(std::string_view address) const;
};

/// Tells `warn` of each entry that it leaves out, by its name. No error names the zip.
Result<Index> make_index(const ZipFile& file, const ZipOptions& options, const std::function<void(const Error&)>& warn);

}  // namespace larder::internal::zip
