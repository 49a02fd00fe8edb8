#include "scene/data.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace larder {
namespace internal::scene {
namespace {

thread_local RejectionScope* rejection_scope = nullptr;

const Json* member_of(const Json& container, std::string_view step) noexcept {
    if (const auto* object = container.get_ptr<const Json::object_t*>()) {
        const auto member = object->find(step);
        return member != object->end() ? &member->second : nullptr;
    }
    const auto* array = container.get_ptr<const Json::array_t*>();
    if (array == nullptr) return nullptr;
    std::size_t index = 0;
    const char* first = std::to_address(step.begin());
    const auto [end, fault] = std::from_chars(first, first + step.size(), index);
    return fault == std::errc{} && end == first + step.size() && index < array->size() ? &(*array)[index] : nullptr;
}

const std::string* marked_address(const Json& field, std::string_view marker) noexcept {
    const Json* address = member_of(field, marker);
    return address != nullptr ? address->get_ptr<const std::string*>() : nullptr;
}

Need<> need_at(const prefab_format::ComponentData& data, const std::string& address) {
    const auto found = data.needs.find(address);
    return found != data.needs.end() && found->second ? *static_cast<const Need<>*>(found->second.get()) : Need<>{};
}

/// A negative number is given in two's complement.
std::optional<std::uint64_t> whole_within(const Json& field, std::int64_t least, std::uint64_t most) noexcept {
    if (const auto* whole = field.get_ptr<const std::uint64_t*>()) {
        return *whole <= most ? std::optional{*whole} : std::nullopt;
    }
    if (const auto* whole = field.get_ptr<const std::int64_t*>()) {
        if (*whole < least || std::cmp_greater(*whole, most)) return std::nullopt;
        return static_cast<std::uint64_t>(*whole);
    }
    const auto* real = field.get_ptr<const double*>();
    if (real == nullptr || *real != std::floor(*real)) return std::nullopt;
    if (*real < static_cast<double>(least) || *real >= static_cast<double>(most) + 1) return std::nullopt;
    return *real < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(*real)) : static_cast<std::uint64_t>(*real);
}

}  // namespace

RejectionScope::RejectionScope() noexcept : outer_(std::exchange(rejection_scope, this)) {}

RejectionScope::~RejectionScope() {
    rejection_scope = outer_;
}

const Component& find_component(std::span<const Component> components, std::string_view name) noexcept {
    static const Component absent;
    const auto found = std::ranges::lower_bound(components, name, {}, &Component::name);
    return found != components.end() && found->name() == name ? *found : absent;
}

}  // namespace internal::scene

using internal::scene::Json;

std::string_view Component::name() const noexcept {
    return data_ ? data_->name : std::string_view{};
}

const Json& Component::json(std::string_view path) const noexcept {
    static const Json absent;
    if (!data_) return absent;
    const Json* field = &data_->value;
    while (!path.empty()) {
        const std::size_t slash = std::min(path.find('/'), path.size());
        field = internal::scene::member_of(*field, path.substr(0, slash));
        if (field == nullptr) return absent;
        path.remove_prefix(std::min(slash + 1, path.size()));
    }
    return *field;
}

std::string Component::address(std::string_view path) const {
    const Json& field = json(path);
    for (const std::string_view marker : {"$link", "$need"}) {
        if (const std::string* found = internal::scene::marked_address(field, marker)) return *found;
    }
    if (!field.is_null()) reject(path, R"({"$link": "file"})");
    return {};
}

void Component::reject(std::string_view path, std::string_view expected) const {
    using namespace internal::scene;
    using internal::prefab_format::describe;
    using internal::prefab_format::in_quotes;
    if (rejection_scope == nullptr || rejection_scope->first) return;
    std::string reason = data_ ? "component " + in_quotes(name()) : "a component is missing";
    if (!path.empty()) reason += ", field " + in_quotes(path);
    reason.append(": expected ").append(expected).append(", found ");
    const Json& field = json(path);
    const std::string* file = marked_address(field, "$need");
    reason += field.is_null() ? "nothing" : file != nullptr ? in_quotes(*file) : describe(field);
    rejection_scope->first = Error{ErrorCode::invalid_content, std::move(reason), data_ ? *data_->file : ""};
}

std::optional<bool> Component::find_flag(std::string_view path) const {
    const Json& field = json(path);
    if (const auto* flag = field.get_ptr<const bool*>()) return *flag;
    if (!field.is_null()) reject(path, "true or false");
    return std::nullopt;
}

std::optional<std::uint64_t> Component::find_whole(std::string_view path, std::int64_t least,
                                                   std::uint64_t most) const {
    const Json& field = json(path);
    const std::optional<std::uint64_t> bits = internal::scene::whole_within(field, least, most);
    if (!bits && !field.is_null()) reject(path, "a whole number in range");
    return bits;
}

std::optional<long double> Component::find_real(std::string_view path, long double most) const {
    const Json& field = json(path);
    if (field.is_null()) return std::nullopt;
    if (field.is_number()) {
        if (const auto real = field.get<long double>(); std::abs(real) <= most) return real;
    }
    reject(path, field.is_number() ? "a number in range" : "a number");
    return std::nullopt;
}

const std::string* Component::find_text(std::string_view path) const {
    const Json& field = json(path);
    const auto* text = field.get_ptr<const std::string*>();
    if (text == nullptr && !field.is_null()) reject(path, "a string");
    return text;
}

Need<> Component::find_need(std::string_view path) const {
    const Json& field = json(path);
    if (const std::string* found = internal::scene::marked_address(field, "$need")) {
        return internal::scene::need_at(*data_, *found);
    }
    if (!field.is_null()) reject(path, R"({"$need": "file"})");
    return {};
}

std::vector<Need<>> Component::find_needs(std::string_view path) const {
    const Json& field = json(path);
    if (field.is_null()) return {};
    const Json* marked = internal::scene::member_of(field, "$need");
    std::vector<Need<>> found;
    // Iterating over a single string gives that string.
    for (const Json& item : marked != nullptr ? *marked : field) {
        const std::string* target =
            marked != nullptr ? item.get_ptr<const std::string*>() : internal::scene::marked_address(item, "$need");
        if (target == nullptr) {
            reject(path, R"({"$need": ["file", ...]})");
            return {};
        }
        found.push_back(internal::scene::need_at(*data_, *target));
    }
    return found;
}

}  // namespace larder
