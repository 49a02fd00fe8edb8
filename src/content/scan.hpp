#pragma once

#include <larder/content/scanner.hpp>

#include "content/findings.hpp"
#include "content/survey.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace larder::internal {

/// The part of `range` that lies within the file, in a buffer of its own.
Result<Bytes> read_part(const File& file, ByteRange range, std::pmr::memory_resource* memory = nullptr);

/// The whole of the file that scanners see.
Result<Bytes> read_source(const ContentFile& file);

/// The built-in scanners and the game's own. Any thread.
class ScannerSet {
public:
    /// Fails if one of `scanners` has a bad pattern or no function.
    static Result<ScannerSet> with(const std::vector<Scanner>& scanners);

    /// Differs between sets, and between `[[scan]]` formats, that could find different things in the file.
    std::uint64_t identity_for(const ContentFile& file) const noexcept {
        return identity_ * 31 + static_cast<std::uint64_t>(file.scan_as);
    }

    /// Whether `scan` would open the file.
    bool wants(const ContentFile& file) const;

    /// False if `scan` would at most look whether the file is a Git LFS pointer.
    bool may_find_references(const ContentFile& file) const;

    /// Fails only if the file cannot be read: what cannot be parsed is among the findings.
    Result<Findings> scan(const ContentFile& file) const;

private:
    std::vector<Scanner> custom_;
    GlobSet custom_globs_;
    std::uint64_t identity_ = 0;
};

}  // namespace larder::internal
