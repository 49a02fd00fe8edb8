#pragma once

#include <larder/assets/need.hpp>
#include <larder/core/guarded.hpp>

// nlohmann/json takes seconds to compile. With LARDER_NO_JSON_HEADER defined, Larder's scene headers only declare it,
// and a file that uses the JSON itself includes it. Files with and without the macro may be linked together.
#if defined(LARDER_NO_JSON_HEADER)
#include <nlohmann/json_fwd.hpp>
#else
#include <nlohmann/json.hpp>
#endif

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace larder {

namespace internal::prefab_format {
struct ComponentData;
}
namespace internal::scene {
struct LoadedModel;
}

/// A named piece of JSON that the game interprets, with the assets that it needs. Immutable and cheap to copy. `need`
/// and `needs` belong to the owner thread, and any thread may call the rest.
///
/// A *path* is a field's name, or several names and array indices joined by `/`; the empty path is the whole
/// component. A field that is absent gives the fallback. So does one of the wrong kind, which inside an adapter's
/// `prepare` also fails the prefab with the file, component and field.
class Component {
public:
    /// An absent component, which has no fields.
    Component() noexcept = default;
    explicit operator bool() const noexcept { return data_ != nullptr; }

    std::string_view name() const noexcept;

    /// The JSON at `path`, or null. Each `$need` and `$link` in it holds an address from the root.
    const nlohmann::json& json(std::string_view path = {}) const noexcept;

    /// A field as a `bool`, number, `std::string`, or any other type that nlohmann/json converts to. Without
    /// exceptions, nlohmann/json aborts where such another type does not fit.
    template <class T>
    T get(std::string_view path, T fallback = {}) const {
        if constexpr (std::is_same_v<T, bool>) {
            return find_flag(path).value_or(fallback);
        } else if constexpr (std::is_integral_v<T>) {
            const std::optional<std::uint64_t> bits =
                find_whole(path, (std::numeric_limits<T>::min)(), (std::numeric_limits<T>::max)());
            return bits ? static_cast<T>(*bits) : fallback;
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(find_real(path, (std::numeric_limits<T>::max)()).value_or(fallback));
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
            const std::string* text = find_text(path);
            return text != nullptr ? T{*text} : std::move(fallback);
        } else {
            return convert(json(path), path, std::move(fallback));
        }
    }
    std::string get(std::string_view path, const char* fallback) const { return get<std::string>(path, fallback); }

    /// The asset that the `{"$need": ...}` at `path` names. It is loaded, stays so while a copy lives, and follows
    /// reloads. Absent if the reference is stale.
    template <class T = void>
    Need<T> need(std::string_view path = {}) const {
        return with_type<T>(find_need(path), path);
    }

    /// The same for `{"$need": [...]}`, or for an array of `{"$need": ...}`.
    template <class T = void>
    std::vector<Need<T>> needs(std::string_view path = {}) const {
        std::vector<Need<T>> typed;
        for (const Need<>& found : find_needs(path)) typed.push_back(with_type<T>(found, path));
        return typed;
    }

    /// The address that the `{"$link": ...}` or `{"$need": ...}` at `path` names, ready for `load` or `spawn`.
    std::string address(std::string_view path = {}) const;

    /// Inside an adapter's `prepare`, fails the prefab because the field is not what was `expected`, such as
    /// "a speed above zero". Elsewhere it does nothing.
    void reject(std::string_view path, std::string_view expected) const;

private:
    friend internal::scene::LoadedModel;

    // `Json` is a parameter so that it need be complete only where this is used.
    template <class T, class Json>
    T convert(const Json& field, std::string_view path, T fallback) const {
        static_assert(requires { sizeof(Json); }, "include <nlohmann/json.hpp> to read a field as this type");
        if (field.is_null()) return fallback;
        Result<T> converted = detail::guarded<Result<T>>([&] { return field.template get<T>(); });
        if (converted) return *std::move(converted);
        reject(path, std::string{type_id<T>().name} + " (" + converted.error().reason() + ')');
        return fallback;
    }

    template <class T>
    Need<T> with_type(const Need<>& found, std::string_view path) const {
        if constexpr (std::is_void_v<T>) {
            return found;
        } else {
            Need<T> typed = found.as<T>();
            if (found && !typed) reject(path, "a file that loads as " + std::string{type_id<T>().name});
            return typed;
        }
    }

    // Each gives nothing for a field that is absent, and also rejects one that does not fit.
    std::optional<bool> find_flag(std::string_view path) const;
    std::optional<std::uint64_t> find_whole(std::string_view path, std::int64_t least, std::uint64_t most) const;
    std::optional<long double> find_real(std::string_view path, long double most) const;
    const std::string* find_text(std::string_view path) const;
    Need<> find_need(std::string_view path) const;
    std::vector<Need<>> find_needs(std::string_view path) const;

    std::shared_ptr<const internal::prefab_format::ComponentData> data_;
};

}  // namespace larder
