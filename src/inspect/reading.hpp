#pragma once

#include <larder/core/source.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>

// Reads that need little memory, however large the asset or file.
namespace larder::internal::inspect {

constexpr std::uint64_t piece_size = std::uint64_t{4} << 20U;

using TakePiece = std::function<Result<void>(std::uint64_t offset, const Bytes& piece)>;

/// Gives `take` the whole asset, in order, at most `piece_size` bytes at a time.
Result<void> read_in_pieces(Source& source, const AssetInfo& asset, const TakePiece& take);

Result<std::uint64_t> hash_asset(Source& source, const AssetInfo& asset);

/// Whether both files can be read, and hold the same bytes.
bool same_file_contents(const std::string& left, const std::string& right);

std::uint64_t total_size(std::span<const AssetInfo> assets);

}  // namespace larder::internal::inspect
