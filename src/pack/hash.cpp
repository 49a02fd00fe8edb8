#include "pack/hash.hpp"

#include <larder/core/result.hpp>

#include <xxhash.h>

// These calls use the widest instructions that the processor has: three times as fast.
#ifdef LARDER_XXH_DISPATCH
#define XXH_DISPATCH_DISABLE_REPLACE
#include <xxh_x86dispatch.h>
#endif

// Debian's static library lacks the calls that its shared one has, and which of them a game links is not known here.
#if defined(LARDER_XXH_DISPATCH) && defined(LARDER_XXH_PREBUILT) && defined(__ELF__)
#pragma weak XXH3_64bits_dispatch
#pragma weak XXH3_64bits_update_dispatch
#endif

namespace larder::internal::pack {
namespace {

#ifdef LARDER_XXH_DISPATCH
auto first_linked(auto best, auto plain) {
    return best != nullptr ? best : plain;
}
#define LARDER_FASTEST(name) first_linked(&name##_dispatch, &(name))
#else
#define LARDER_FASTEST(name) name
#endif

XXH3_state_t* hash_state(void* state) {
    return static_cast<XXH3_state_t*>(state);
}

}  // namespace

std::uint64_t hash_bytes(std::span<const std::byte> bytes) noexcept {
    return LARDER_FASTEST(XXH3_64bits)(bytes.data(), bytes.size());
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
    LARDER_FASTEST(XXH3_64bits_update)(hash_state(state_), bytes.data(), bytes.size());
}

std::uint64_t Hasher::result() const noexcept {
    return XXH3_64bits_digest(hash_state(state_));
}

std::uint64_t Hasher::extension() const noexcept {
    return XXH3_128bits_digest(hash_state(state_)).high64;
}

}  // namespace larder::internal::pack
