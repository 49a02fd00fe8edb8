#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace larder {

/// A type's identity without RTTI. It rests on the type's name, so it is equal across shared libraries.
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

template <class T>
inline char local_type_marker = 0;

}  // namespace detail

/// The identity of `T`. Any thread.
template <class T>
TypeId type_id() noexcept {
    constexpr std::string_view name = detail::type_name<T>;
    constexpr std::uint64_t hash = detail::hash_name(name);
    // Types in unnamed namespaces can share a name. They cannot leave their file, so an address tells them apart.
    if constexpr (name.find("anonymous") != std::string_view::npos &&
                  name.find_first_of("{(`") != std::string_view::npos) {
        return {hash ^ reinterpret_cast<std::uintptr_t>(&detail::local_type_marker<T>), name};
    } else {
        return {hash, name};
    }
}

}  // namespace larder
