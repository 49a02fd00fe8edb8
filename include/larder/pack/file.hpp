#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace larder {

/// One open file of a pack. Implement it to keep packs somewhere else: in an APK, an encrypted file or memory.
///
/// Every function may block, may be called from several threads at once, and must not throw. The file is destroyed
/// on whichever thread lets go of it last.
class PackFile {
public:
    PackFile() = default;
    PackFile(const PackFile&) = delete;
    PackFile& operator=(const PackFile&) = delete;
    virtual ~PackFile() = default;

    virtual std::uint64_t size() const = 0;

    /// Fills `into`, or fails. The range is always within `size()`.
    virtual Result<void> read(std::uint64_t offset, std::span<std::byte> into) = 0;

    /// The whole file, if it is in memory or can be mapped; else empty. The pack then keeps these bytes in place of
    /// the file, and hands out stored assets as views of them if they start on a `ByteBuffer::alignment` boundary.
    virtual Bytes map() { return {}; }
};

/// Opens `path`, which is the folder given to `open_pack`, a `/` and a file name. Fails with `not_found` if nothing
/// is there. If there is no catalog, it is asked for the given path itself, which may be a one-file pack. It may be
/// called from several threads at once and again for the same file, and must not throw.
using OpenPackFile = std::function<Result<std::unique_ptr<PackFile>>(const std::string& path)>;

}  // namespace larder
