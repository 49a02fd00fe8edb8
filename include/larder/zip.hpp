#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>

namespace larder {

/// The callbacks run only while the zip is being opened, on that thread.
struct ZipOptions {
    /// The folder of the zip that addresses start from; "/" is its top. If empty it is the top too, unless all
    /// files lie in one folder that has a `larder.toml` or a `larder.remove`.
    std::string root{};

    /// For names that are not UTF-8: 437, 737, 775, 850, 852, 857, 866, 1250, 1251 or 1252.
    unsigned code_page = 437;

    /// In place of `code_page`, for any other encoding: gives such a name as UTF-8.
    std::function<std::string(std::string_view name)> decode_name{};

    /// Told of each entry that is left out, and why. If empty, warnings go to standard error.
    std::function<void(const Error&)> on_warning{};

    /// How many times its stored size an entry may grow. Past that, all entries together have 256 MiB, and the
    /// largest fail with `limit_exceeded`. Zero is no limit.
    std::uint32_t max_ratio = 100;

    /// A read that needs a larger buffer fails with `limit_exceeded`. Such an entry can still be streamed.
    std::uint64_t max_read_size = std::uint64_t{1} << 30;

    /// Maps the file, so that stored entries are views. Turn it off where it may be overwritten while it is open,
    /// as you would choose `PackAccess::ranged` for a pack.
    bool map = true;

    /// Copies a stored entry that does not start on a `ByteBuffer::alignment` boundary, for loaders that need one.
    bool align = false;

    /// For the bytes that are read; null is the default resource. It must outlive them, and may be called from any
    /// thread.
    std::pmr::memory_resource* memory = nullptr;
};

/// A zip file as a source, with the addresses and bytes that its folder would have. It has no edges or bundles until
/// `scan_source`, of the content module, gives it those.
///
/// The file need not be trusted. This fails only if its directory cannot be read: a bad entry is a warning or an error
/// of its own, and the others work. Blocks; any thread.
Result<std::shared_ptr<Source>> open_zip(const Path& file, const ZipOptions& options = {});

/// The same for a zip in memory. The source and its views share `bytes`. `name` is for messages. Any thread.
Result<std::shared_ptr<Source>> open_zip_in_memory(Bytes bytes, std::string name, const ZipOptions& options = {});

}  // namespace larder
