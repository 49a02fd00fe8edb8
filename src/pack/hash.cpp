#include "pack/hash.hpp"

#include <larder/core/result.hpp>

#include <xxhash.h>

// This header points the same names at the widest instructions that the processor has: three times as fast.
#ifdef LARDER_XXH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

namespace larder::internal::pack {
namespace {

XXH3_state_t* hash_state(void* state) {
    return static_cast<XXH3_state_t*>(state);
}

}  // namespace

std::uint64_t hash_bytes(std::span<const std::byte> bytes) noexcept {
    return XXH3_64bits(bytes.data(), bytes.size());
}

Hasher::Hasher() : state_(XXH3_createState()) {
    if (state_ == nullptr) detail::abort_with("out of memory");
    reset();
}

Hasher& Hasher::operator=(const Hasher& other) noexcept {
    if (this != &other) XXH3_copyState(hash_state(state_), hash_state(other.state_));
    return *this;
}

Hasher::~Hasher() {
    XXH3_freeState(hash_state(state_));
}

void Hasher::reset() noexcept {
    XXH3_64bits_reset(hash_state(state_));
}

void Hasher::add(std::span<const std::byte> bytes) noexcept {
    XXH3_64bits_update(hash_state(state_), bytes.data(), bytes.size());
}

std::uint64_t Hasher::result() const noexcept {
    return XXH3_64bits_digest(hash_state(state_));
}

std::uint64_t Hasher::extension() const noexcept {
    return XXH3_128bits_digest(hash_state(state_)).high64;
}

}  // namespace larder::internal::pack
