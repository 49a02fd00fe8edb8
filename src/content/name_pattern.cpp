#include "content/name_pattern.hpp"

#include "content/unicode.hpp"
#include "core/address_parts.hpp"

#include <iterator>
#include <regex>

namespace larder::internal {
namespace {

constexpr std::size_t max_name_pattern_size = 256;
constexpr std::size_t max_name_pattern_steps = 100'000;

/// Gives up after a number of comparisons, since std::regex has no other way to bound its backtracking.
struct CountingCursor {
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* place = nullptr;
    std::size_t* steps = nullptr;

    reference operator*() const { return *place; }
    CountingCursor& operator++() { return *this = {place + 1, steps}; }
    CountingCursor& operator--() { return *this = {place - 1, steps}; }
    CountingCursor operator++(int) { return {place++, steps}; }
    CountingCursor operator--(int) { return {place--, steps}; }

    bool operator==(const CountingCursor& other) const {
        if (steps != nullptr && ++*steps > max_name_pattern_steps) {
            throw std::regex_error{std::regex_constants::error_complexity};
        }
        return place == other.place;
    }
};

/// Counted repeats are expanded when compiled, and matched by recursion.
bool has_large_repeat(const std::string& pattern) {
    static const std::regex large{R"([)}*+?]\{|\{[0-9,]*[0-9]{3})"};
    return std::regex_search(pattern, large);
}

}  // namespace

Result<FileNumbers> neighbours_matching(const FileIndex& index, std::string_view from, const std::string& pattern) {
    const auto refuse = [&](ErrorCode code, const char* why) {
        return Error{code, "the pattern \"" + pattern + "\" " + why};
    };
    if (pattern.size() > max_name_pattern_size || has_large_repeat(pattern)) {
        return refuse(ErrorCode::limit_exceeded, "is too complex");
    }
    const std::string_view folder = from.substr(0, from.size() - file_name_of(from).size());
    FileNumbers found;
    try {
        const std::regex expression{to_nfc(pattern)};
        for (const ContentFile& file : index.starting_with(folder)) {
            const std::string_view name = std::string_view{file.address}.substr(folder.size());
            if (file.address == from || name.find('/') != std::string_view::npos) continue;
            std::size_t steps = 0;
            if (std::regex_search(CountingCursor{&name.front(), &steps}, CountingCursor{&name.back() + 1, &steps},
                                  expression)) {
                found.push_back(*index.find(file.address));
            }
        }
    } catch (const std::regex_error& error) {
        return error.code() == std::regex_constants::error_complexity
                   ? refuse(ErrorCode::limit_exceeded, "is too complex")
                   : refuse(ErrorCode::invalid_content, "is not a valid regular expression");
    }
    if (found.empty()) return refuse(ErrorCode::not_found, "matches no file");
    return found;
}

}  // namespace larder::internal
