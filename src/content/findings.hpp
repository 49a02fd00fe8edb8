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
    relative,         ///< From the file's folder.
    uri,              ///< The same, percent-encoded.
    file_or_folder,   ///< The same, and a folder will do.
    by_name,          ///< The same, or else its last name alone.
    from_parent,      ///< From the folder above the file's.
    from_any_parent,  ///< From the file's folder, or else from the nearest one above it that fits.
    address,          ///< From the file's folder, or from the root with a leading `/`; may end in `#sub`.
    anywhere,         ///< From the file's folder, or else from the root; may be percent-encoded.
    quoted_include,   ///< From the file's folder, or else from those of the files that include it.
    angled_include,   ///< From the file's folder, or else from the root.
    name_pattern,     ///< A regular expression over the names in the file's folder.
    skeleton_atlas,   ///< The name, less its extension, of the Spine skeleton whose atlas is wanted.
};

/// What follows when a reference's own rule finds nothing.
enum class Certainty : std::uint8_t {
    stated,                ///< It is recovered or stale, with a warning.
    optional,              ///< It is recovered with a warning, or dropped, since the engine may supply it.
    guess,                 ///< It is dropped.
    guess_until_included,  ///< A guess, unless a shader includes this file.
    only_if_included,      ///< No reference at all, unless a shader includes this file.
};

struct FoundReference {
    std::string written;
    EdgeKind kind = EdgeKind::need;
    PathRule rule = PathRule::relative;
    Certainty certainty = Certainty::stated;
    bool inferred = false;       ///< It must not fail a build, so it is a link where a need would close a cycle.
    bool paired = false;         ///< Tools write the two files together, under one name.
    bool may_be_region = false;  ///< The picture may have been packed into an atlas.

    friend bool operator==(const FoundReference&, const FoundReference&) = default;
};

/// A string that may be a path, in a file whose format is not known.
struct FoundString {
    enum class Framing : std::uint8_t {
        quoted,     ///< In quotes. If it looks like a path to content, it is one.
        delimited,  ///< Its ends are known, but only a file that fits shows that it is a path.
        loose,      ///< Its end is known. A path may start at any of its words.
    };

    std::string text;
    Framing framing = Framing::loose;

    friend bool operator==(const FoundString&, const FoundString&) = default;
};

struct ScanFailure {
    ErrorCode code = ErrorCode::invalid_content;
    std::string reason;
    bool loses_references = true;

    friend bool operator==(const ScanFailure&, const ScanFailure&) = default;
};

/// What was learned by opening one file. It does not depend on any other file, so it can be cached.
struct Findings {
    std::vector<FoundReference> references;  ///< The stated ones.
    std::vector<FoundReference> possible;    ///< Those of any other certainty.
    std::vector<FoundString> strings;
    std::vector<ScanFailure> failures;
    std::uint64_t digest = 0;  ///< Zero until it is taken.
    bool understood = false;   ///< Some scanner knew the file's format.
    bool legacy_text = false;  ///< It is not Unicode, and was read as Windows-1252.

    /// These ignore an empty reference, which formats write for "none".
    void need(std::string_view written, PathRule rule = PathRule::relative) { add(written, EdgeKind::need, rule); }
    void link(std::string_view written, PathRule rule = PathRule::relative) { add(written, EdgeKind::link, rule); }
    void add(std::string_view written, EdgeKind kind, PathRule rule) { add({std::string{written}, kind, rule}); }
    void guess(std::string_view written, EdgeKind kind, PathRule rule = PathRule::relative);
    void add(FoundReference reference);

    /// Sets a flag, such as `&FoundReference::paired`, on each stated reference so far.
    void mark_all(bool FoundReference::* flag);

    void fail(std::string reason, ErrorCode code = ErrorCode::invalid_content);

    /// Notes a mistake in the file that did not stop the scan.
    void remark(std::string reason, ErrorCode code = ErrorCode::invalid_content);

    /// Keeps the first of each spelling, as a need if any was one.
    void remove_repeats();

    /// `scanners` identifies the scanners that were used: a memo is read back only with the same number.
    std::string to_memo(std::uint64_t scanners) const;
    static std::optional<Findings> from_memo(std::string_view memo, std::uint64_t scanners);

    friend bool operator==(const Findings&, const Findings&) = default;
};

}  // namespace larder::internal
