#pragma once

#include <larder/content/context.hpp>
#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

/// A path that one file holds to another.
struct Reference {
    std::string path{};  ///< As written: relative to the file, or to the content root with a leading `/`.
    EdgeKind kind = EdgeKind::need;
};

/// Finds the references in a format of the game's own. What it finds is added to what the built-in scanners find.
struct Scanner {
    /// The files to scan, such as "*.level". The case of ASCII letters is ignored.
    std::string glob{};

    /// Called from several threads at once. The result must depend on the arguments alone, since builds cache it.
    /// `file` has no UTF-8 byte order mark, as in a loader's `text`.
    /// An error or an exception becomes a warning, and the file is still packed.
    std::function<Result<std::vector<Reference>>(std::string_view address, const Bytes& file)> scan{};

    /// Change this whenever `scan` changes, so that the next build scans unchanged files again.
    std::uint32_t version = 0;

    /// In place of `scan`, for a format whose references depend on other files. The result must depend only on what
    /// the context gives. A folder runs it on every file that it takes when it opens.
    std::function<Result<std::vector<Reference>>(FileContext&)> scan_with{};
};

}  // namespace larder
