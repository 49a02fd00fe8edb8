#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace larder {

/// A place on disk, as a parameter. Converts from a `std::filesystem::path` and from narrow strings, which are
/// UTF-8 on every system.
class Path {
public:
    Path() = default;

    template <class Text>
        requires std::is_convertible_v<const Text&, std::string_view>
    Path(const Text& utf8) : utf8_(std::string_view{utf8}) {}

    template <class FilesystemPath>
        requires requires(const FilesystemPath& path) { path.u8string(); }
    Path(const FilesystemPath& path) {
        const auto text = path.u8string();
        utf8_.assign(text.begin(), text.end());
    }

    const std::string& utf8() const noexcept { return utf8_; }
    bool empty() const noexcept { return utf8_.empty(); }

private:
    std::string utf8_;
};

}  // namespace larder
