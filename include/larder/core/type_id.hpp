#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace larder {

/// A type's identity without RTTI. It rests on the type's name, so it is equal across shared libraries. Within
/// one program or library, two types never share one. Give a type that crosses libraries a name that no other has.
struct TypeId {
    std::uint64_t hash = 0;  ///< Zero for no type.
    std::string_view name;   ///< Such as "game::Texture". Lasts as long as the code that made the id.

    friend constexpr bool operator==(const TypeId& left, const TypeId& right) noexcept {
        return left.hash == right.hash;
    }
};

namespace detail {

template <class T>
constexpr auto spelled_name() noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
    std::string_view name = __FUNCSIG__;
    name = name.substr(0, name.rfind(">(void)")).substr(name.find("spelled_name<") + 13);
    for (const std::string_view keyword : {"struct ", "class ", "enum "}) {
        if (name.starts_with(keyword)) name.remove_prefix(keyword.size());
    }
    return name;
#else
    const std::string_view name = __PRETTY_FUNCTION__;
    return name.substr(0, name.size() - 1).substr(name.find("T = ") + 4);
#endif
}

/// Specialised for the templates in Larder's own interface, which compilers spell differently.
template <class T>
inline constexpr std::string_view type_name = spelled_name<T>();
template <>
inline constexpr std::string_view type_name<std::string> = "std::string";

constexpr std::uint64_t hash_name(std::string_view name) noexcept {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    return hash;
}

// Each program and each shared library has its own copy of the next two.
#if defined(__GNUC__) && !defined(_WIN32)
#define LARDER_PER_BINARY [[gnu::visibility("hidden")]]
#else
#define LARDER_PER_BINARY
#endif

template <class T>
struct LARDER_PER_BINARY TypeMarker {
    static inline char byte = 0;
};

template <std::uint64_t NameHash>
struct LARDER_PER_BINARY NameOwner {
    static inline std::atomic<const char*> marker{nullptr};
};

#undef LARDER_PER_BINARY

}  // namespace detail

/// The identity of `T`. Any thread.
template <class T>
TypeId type_id() noexcept {
    constexpr std::string_view name = detail::type_name<T>;
    constexpr std::uint64_t hash = detail::hash_name(name);
    const char* const marker = &detail::TypeMarker<T>::byte;
    // A type in an unnamed namespace cannot leave its file, so its address is always its identity.
    constexpr bool unnamed =
        name.find("anonymous") != std::string_view::npos && name.find_first_of("{(`") != std::string_view::npos;
    if constexpr (!unnamed) {
        // Types that are local to functions can share a name too, and nothing in the name shows it. The first to ask
        // gets the name's identity.
        std::atomic<const char*>& owner = detail::NameOwner<hash>::marker;
        const char* first = owner.load(std::memory_order_relaxed);
        if (first == marker) return {hash, name};
        if (first == nullptr && (owner.compare_exchange_strong(first, marker) || first == marker)) return {hash, name};
    }
    return {hash ^ reinterpret_cast<std::uintptr_t>(marker), name};
}

}  // namespace larder
