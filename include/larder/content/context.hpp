#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace larder {

/// One content file, and the way to the others, for a scanner or a cooker.
///
/// Whatever is asked here is tracked, a file that is absent too: when an answer changes, the work is done again and
/// hot reload sees it. A `path` is relative to this file, or to the content root with a leading `/`. It may name an
/// excluded file, but none that is hidden or outside the content folder. Letter case and Unicode form are forgiven.
///
/// Valid only during the call that it is given to, on that thread. Its functions may block.
class FileContext {
public:
    FileContext() = default;
    FileContext(const FileContext&) = delete;
    FileContext& operator=(const FileContext&) = delete;
    virtual ~FileContext() = default;

    virtual std::string_view address() const = 0;

    /// The file as it is on disk.
    virtual const Bytes& bytes() const = 0;

    /// Another file as it is on disk, uncooked. Fails with `not_found` if it is absent.
    virtual Result<Bytes> read(std::string_view path) = 0;

    virtual bool exists(std::string_view path) = 0;

    /// The files that a pattern such as "icons/*.png" matches, sorted, each as a path with a leading `/`. The pattern
    /// starts where a path would, and only `**` goes into further folders.
    virtual Result<std::vector<std::string>> list(std::string_view pattern) = 0;

    /// `bytes` and `read` as UTF-8, with no byte order mark. Line ends are left alone.
    std::string text() const;
    Result<std::string> read_text(std::string_view path);
};

}  // namespace larder
