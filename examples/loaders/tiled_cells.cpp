#include "tiled_cells.hpp"

#include <stb_image.h>

#include <charconv>
#include <string>
#include <string_view>

namespace tiled {

namespace {

std::vector<std::uint32_t> from_csv(std::string_view text) {
    std::vector<std::uint32_t> cells;
    for (const char* next = text.data(); next != text.data() + text.size();) {
        std::uint32_t id = 0;
        const auto [after, problem] = std::from_chars(next, text.data() + text.size(), id);
        if (problem == std::errc{}) cells.push_back(id);
        next = after != next ? after : next + 1;
    }
    return cells;
}

std::string from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) continue;
        bits = bits << 6U | digit;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

/// Empty if it is damaged, or larger than `size`.
std::string from_zlib(const std::string& packed, std::size_t size) {
    constexpr std::size_t best_ratio = 1032;
    std::string bytes(std::min(size, packed.size() * best_ratio), '\0');
    const int count = stbi_zlib_decode_buffer(bytes.data(), static_cast<int>(bytes.size()), packed.data(),
                                              static_cast<int>(packed.size()));
    bytes.resize(count > 0 ? count : 0);
    return bytes;
}

std::vector<std::uint32_t> from_little_endian(const std::string& bytes) {
    std::vector<std::uint32_t> cells(bytes.size() / 4);
    for (std::size_t at = 0; at < cells.size() * 4; ++at) {
        cells[at / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << (at % 4 * 8);
    }
    return cells;
}

}  // namespace

larder::Result<std::vector<std::uint32_t>> read_cells(pugi::xml_node data, pugi::xml_node holder, std::size_t count) {
    const std::string encoding = data.attribute("encoding").value();
    const std::string compression = data.attribute("compression").value();
    std::vector<std::uint32_t> cells;
    if (encoding.empty()) {
        for (const pugi::xml_node tile : holder.children("tile")) cells.push_back(tile.attribute("gid").as_uint());
    } else if (encoding == "csv") {
        cells = from_csv(holder.child_value());
    } else if (encoding == "base64" && (compression.empty() || compression == "zlib")) {
        const std::string bytes = from_base64(holder.child_value());
        cells = from_little_endian(compression.empty() ? bytes : from_zlib(bytes, count * 4));
    } else {
        return larder::Error{larder::ErrorCode::unsupported,
                             "a layer is stored as " + encoding + ' ' + compression + "; save it as CSV or zlib"};
    }
    if (cells.size() == count) return cells;
    return larder::Error{larder::ErrorCode::corrupt,
                         "a layer has " + std::to_string(cells.size()) + " of its " + std::to_string(count) + " tiles"};
}

}  // namespace tiled
