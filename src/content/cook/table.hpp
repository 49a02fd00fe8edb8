#pragma once

#include <larder/content/cooker.hpp>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace larder::internal::cook {

constexpr std::string_view no_cooker = "none";

struct WrittenSetting {
    std::string name;
    CookSetting::Value value;
    std::uint32_t line = 0;
};

/// What a `[[cook]]` table says, apart from its `files`. It has either `with` or `run`.
struct Table {
    std::uint32_t line = 0;
    std::vector<std::string> platforms{};  ///< In lower case. Empty for all.

    std::string with{};
    std::vector<WrittenSetting> settings{};

    std::vector<std::string> run{};
    std::string format{};
    std::chrono::duration<double> timeout{300};
};

}  // namespace larder::internal::cook
