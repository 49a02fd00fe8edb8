#include <larder/core/bytes.hpp>

#include <algorithm>

namespace larder {
namespace {

/// Gives `allocate_shared` room for the payload behind its count, so that a buffer is one allocation.
template <class T>
struct PayloadAllocator {
    using value_type = T;
    static constexpr std::size_t header_size =
        (sizeof(T) + ByteBuffer::alignment - 1) / ByteBuffer::alignment * ByteBuffer::alignment;

    PayloadAllocator(std::pmr::memory_resource* resource, std::size_t size, std::byte** start)
        : memory(resource), payload_size(size), payload(start) {}
    template <class U>
    explicit PayloadAllocator(const PayloadAllocator<U>& other)
        : PayloadAllocator(other.memory, other.payload_size, other.payload) {}

    T* allocate(std::size_t /*one*/) {
        void* block = memory->allocate(header_size + payload_size, ByteBuffer::alignment);
        *payload = static_cast<std::byte*>(block) + header_size;
        return static_cast<T*>(block);
    }
    void deallocate(T* block, std::size_t /*one*/) {
        memory->deallocate(block, header_size + payload_size, ByteBuffer::alignment);
    }
    template <class U>
    bool operator==(const PayloadAllocator<U>& other) const {
        return memory == other.memory && payload_size == other.payload_size;
    }

    std::pmr::memory_resource* memory;
    std::size_t payload_size;
    std::byte** payload;
};

}  // namespace

ByteBuffer::ByteBuffer(std::size_t size, std::pmr::memory_resource* memory) {
    if (memory == nullptr) memory = std::pmr::get_default_resource();
    std::byte* payload = nullptr;
    auto owner = std::allocate_shared<char>(PayloadAllocator<char>{memory, size, &payload});
    bytes_ = Bytes{{payload, size}, std::move(owner)};
}

Bytes Bytes::copy_of(std::string_view text, std::pmr::memory_resource* memory) {
    ByteBuffer buffer{text.size(), memory};
    std::ranges::copy(std::as_bytes(std::span{text}), buffer.data());
    return std::move(buffer).freeze();
}

}  // namespace larder
