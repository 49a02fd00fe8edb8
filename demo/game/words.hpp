#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace demo {

/// The game's text in one language, from a file with a "key = text" on each line.
class Words {
public:
    explicit Words(std::string_view file);

    /// The key itself if the file lacks it.
    std::string_view operator[](std::string_view key) const;

private:
    std::map<std::string, std::string, std::less<>> by_key_;
};

}  // namespace demo
