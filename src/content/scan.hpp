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

/// The built-in scanners and the game's own. Any thread.
class ScannerSet {
public:
    /// Fails if one of `scanners` has a bad pattern or no function.
    static Result<ScannerSet> with(const std::vector<Scanner>& scanners);

    /// Differs between sets that could find different things.
    std::uint64_t identity() const noexcept { return identity_; }

    /// Whether `scan` would open the file.
    bool wants(std::string_view address) const;

    /// Fails only if the file cannot be read: what cannot be parsed is among the findings.
    Result<Findings> scan(const ContentFile& file) const;

private:
    struct Custom {
        Glob glob;
        Scanner scanner;
    };

    std::vector<Custom> custom_;
    std::uint64_t identity_ = 0;
};

}  // namespace larder::internal
