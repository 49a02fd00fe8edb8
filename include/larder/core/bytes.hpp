#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <utility>

namespace larder {

/// Immutable bytes that share ownership of their storage, so they outlive the source that they came from.
/// A copy is a pointer and a count. Any thread may read, copy and drop them.
class Bytes {
public:
    Bytes() noexcept = default;

    /// A view of `bytes`, which `owner` keeps alive. With no owner, they must outlive every copy.
    Bytes(std::span<const std::byte> bytes, std::shared_ptr<const void> owner) noexcept
        : data_(std::move(owner), bytes.data()), size_(bytes.size()) {}

    Bytes(const Bytes&) noexcept = default;
    Bytes& operator=(const Bytes&) noexcept = default;
    Bytes(Bytes&& other) noexcept : data_(std::move(other.data_)), size_(std::exchange(other.size_, 0)) {}
    Bytes& operator=(Bytes&& other) noexcept {
        data_ = std::move(other.data_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }

    /// A copy of `text` in a buffer of its own.
    static Bytes copy_of(std::string_view text, std::pmr::memory_resource* memory = nullptr);

    const std::byte* data() const noexcept { return data_.get(); }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    const std::byte* begin() const noexcept { return data(); }
    const std::byte* end() const noexcept { return data() + size_; }

    /// The same bytes as characters, unchanged and with no terminator.
    std::string_view text() const noexcept { return {reinterpret_cast<const char*>(data()), size_}; }

    /// A part that shares this storage, clamped to the end.
    Bytes slice(std::size_t offset, std::size_t count = std::dynamic_extent) const noexcept {
        offset = (std::min)(offset, size_);
        return {{data() + offset, (std::min)(count, size_ - offset)}, data_};
    }

private:
    std::shared_ptr<const std::byte> data_;
    std::size_t size_ = 0;
};

/// Uninitialised storage to fill and then hand out as `Bytes`.
class ByteBuffer {
public:
    /// Every buffer, and every view of a whole asset that a pack stores, is aligned to this.
    static constexpr std::size_t alignment = 16;

    /// A null `memory` is the default resource. It must outlive the bytes, and may be called from any thread.
    explicit ByteBuffer(std::size_t size, std::pmr::memory_resource* memory = nullptr);
    ByteBuffer(ByteBuffer&&) noexcept = default;
    ByteBuffer& operator=(ByteBuffer&&) noexcept = default;

    std::byte* data() noexcept { return const_cast<std::byte*>(bytes_.data()); }
    std::size_t size() const noexcept { return bytes_.size(); }
    std::span<std::byte> span() noexcept { return {data(), size()}; }

    /// Gives up the right to write.
    Bytes freeze() && noexcept { return std::move(bytes_); }

private:
    Bytes bytes_;
};

}  // namespace larder
