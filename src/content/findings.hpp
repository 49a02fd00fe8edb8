#pragma once

#include <larder/core/source.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// How a format says that its references are to be read.
enum class PathRule : std::uint8_t {
    relative,      ///< From the file's folder.
    uri,           ///< The same, percent-encoded.
    from_parent,   ///< From the folder above the file's.
    address,       ///< From the file's folder, or from the root with a leading `/`; may end in `#sub`.
    search_path,   ///< From the file's folder, or else from the root.
    name_pattern,  ///< A regular expression over the names in the file's folder.
};

struct FoundReference {
    std::string written;
    EdgeKind kind = EdgeKind::need;
    PathRule rule = PathRule::relative;

    friend bool operator==(const FoundReference&, const FoundReference&) = default;
};

struct ScanFailure {
    ErrorCode code = ErrorCode::invalid_content;
    std::string reason;

    friend bool operator==(const ScanFailure&, const ScanFailure&) = default;
};

/// What was learned by opening one file. It does not depend on any other file, so it can be cached.
struct Findings {
    std::vector<FoundReference> references;
    std::vector<ScanFailure> failures;
    std::uint64_t digest = 0;  ///< Zero until it is taken.

    /// These ignore an empty reference, which formats write for "none".
    void need(std::string_view written, PathRule rule = PathRule::relative) { add(written, EdgeKind::need, rule); }
    void link(std::string_view written, PathRule rule = PathRule::relative) { add(written, EdgeKind::link, rule); }
    void add(std::string_view written, EdgeKind kind, PathRule rule);

    void fail(std::string reason, ErrorCode code = ErrorCode::invalid_content);

    /// Keeps the first of each spelling, as a need if any was one.
    void remove_repeats();

    /// `scanners` identifies the scanners that were used: a memo is read back only with the same number.
    std::string to_memo(std::uint64_t scanners) const;
    static std::optional<Findings> from_memo(std::string_view memo, std::uint64_t scanners);

    friend bool operator==(const Findings&, const Findings&) = default;
};

}  // namespace larder::internal
