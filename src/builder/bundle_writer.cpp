#include "builder/bundle_writer.hpp"

#include <array>
#include <utility>

namespace larder::internal::builder {

Result<void> BundleWriter::add(const EncodedChunk& chunk) {
    if (chunks_.empty() && chunk.codec == pack::ChunkCodec::stored) {
        constexpr std::array<std::byte, pack::stored_alignment> zeros{};
        const auto padding = static_cast<std::size_t>((zeros.size() - end() % zeros.size()) % zeros.size());
        if (auto padded = append(std::span{zeros}.first(padding)); !padded) return padded;
    }
    chunks_.push_back({.offset = end(),
                       .hash = chunk.hash,
                       .stored_size = static_cast<std::uint32_t>(chunk.bytes.size()),
                       .codec = chunk.codec});
    return append(chunk.bytes);
}

void BundleWriter::restart_blob() {
    buffer_start_ = std::min(buffer_start_, blob_start_);
    buffer_.resize(static_cast<std::size_t>(blob_start_ - buffer_start_));
    hasher_ = hasher_at_blob_start_;
    chunks_.clear();
}

void BundleWriter::end_blob(const Fingerprint& content) {
    bundle_.blobs.push_back({content, std::exchange(chunks_, {})});
    blob_start_ = end();
    hasher_at_blob_start_ = hasher_;
}

Result<void> BundleWriter::finish() {
    bundle_.size = end();
    bundle_.hash = hasher_.result();
    if (auto flushed = flush_to(end()); !flushed) return flushed;
    return file_.write_at(0, pack::bytes_of(bundle_.header()));
}

Result<void> BundleWriter::append(std::span<const std::byte> bytes) {
    hasher_.add(bytes);
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    // Whole aligned blocks let the system cache the file in large pages, which are quicker to map. At a
    // megabyte and more, finding such pages made a rebuild three times slower in a virtual machine.
    constexpr std::uint64_t block_size = 256 << 10;
    return flush_to(end() / block_size * block_size);
}

Result<void> BundleWriter::flush_to(std::uint64_t offset) {
    if (offset <= buffer_start_) return {};
    const std::span ready = std::span{buffer_}.first(static_cast<std::size_t>(offset - buffer_start_));
    Result<void> written = file_.write_at(buffer_start_, ready);
    buffer_.erase(buffer_.begin(), buffer_.begin() + std::ssize(ready));
    buffer_start_ = offset;
    return written;
}

}  // namespace larder::internal::builder
