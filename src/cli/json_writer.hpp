#pragma once

#include <larder/core/error.hpp>

#include <concepts>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::cli {

/// Streams JSON, with a line for each field of the outermost object and for each item of its arrays.
class JsonWriter {
public:
    explicit JsonWriter(std::ostream& out) : out_(out) {}

    void value(std::string_view text);
    void value(const Error& error);

    template <std::integral Number>
    void value(Number number) {
        if constexpr (std::same_as<Number, bool>) {
            token(number ? "true" : "false");
        } else {
            token(std::to_string(number));
        }
    }

    template <class T>
    void value(const std::optional<T>& maybe) {
        maybe ? value(*maybe) : token("null");
    }

    template <class T>
    void value(const std::vector<T>& items) {
        array(items, [this](const T& item) { value(item); });
    }

    /// `fill()` writes the fields.
    template <class Fill>
    void object(Fill fill) {
        open('{');
        fill();
        close('}');
    }

    /// `write(item)` writes one value.
    template <class Items, class Write>
    void array(const Items& items, Write write) {
        open('[');
        for (const auto& item : items) write(item);
        close(']');
    }

    /// Starts a field. Its value must follow.
    JsonWriter& key(std::string_view name);

    template <class T>
    void field(std::string_view name, const T& content) {
        key(name).value(content);
    }

    /// A field that is an array of objects. `fill(item)` writes the fields of one.
    template <class Items, class Fill>
    void records(std::string_view name, const Items& items, Fill fill) {
        key(name).array(items, [&](const auto& item) { object([&] { fill(item); }); });
    }

private:
    void token(std::string_view text);
    void open(char bracket);
    void close(char bracket);
    bool breaks_lines() const { return depth_ == 1 || depth_ == 2; }

    enum class After { opening, key, value };

    std::ostream& out_;
    std::size_t depth_ = 0;
    After after_ = After::opening;
};

}  // namespace larder::internal::cli
