#include "formats.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace {

larder::Result<larder::Cooked> cook_heights(larder::CookContext& file) {
    const double scale = file.setting<double>("scale");
    std::vector<float> heights;
    std::istringstream numbers{file.text()};
    for (double height = 0; numbers >> height;) heights.push_back(static_cast<float>(height * scale));
    if (!numbers.eof()) return larder::Error{larder::ErrorCode::invalid_content, "expected only numbers"};

    larder::ByteBuffer bytes{heights.size() * sizeof(float)};
    std::ranges::copy(std::as_bytes(std::span{heights}), bytes.data());
    return larder::Cooked{.bytes = std::move(bytes).freeze(), .format = "f32"};
}

struct Icon {
    std::size_t width = 0;
    std::size_t height = 0;
    std::string pixels;
};

/// Reads a plain PGM picture.
larder::Result<Icon> read_icon(larder::FileContext& file, const std::string& path) {
    const larder::Result<std::string> text = file.read_text(path);
    if (!text) return text.error();
    std::istringstream words{*text};
    Icon icon;
    std::string magic;
    int grey = 0;
    words >> magic >> icon.width >> icon.height >> grey;
    while (words >> grey) icon.pixels += static_cast<char>(grey);
    if (magic != "P2" || icon.width > 256 || icon.height > 256 || icon.pixels.size() != icon.width * icon.height) {
        return larder::Error{larder::ErrorCode::wrong_format, "not a plain PGM of up to 256 by 256", path};
    }
    return icon;
}

/// Icons one below the other, and a line for each: its name, top, width and height.
struct Strip {
    static constexpr std::size_t width = 256;

    void add(const std::string& name, const Icon& icon) {
        index << name << ' ' << pixels.size() / width << ' ' << icon.width << ' ' << icon.height << '\n';
        for (std::size_t row = 0; row < icon.height; ++row) {
            pixels.append(icon.pixels, row * icon.width, icon.width).append(width - icon.width, '\0');
        }
    }

    std::ostringstream index;
    std::string pixels;
};

larder::Result<larder::Cooked> cook_sheet(larder::CookContext& file) {
    Strip strip;
    std::istringstream patterns{file.text()};
    for (std::string pattern; patterns >> pattern;) {
        const auto paths = file.list(pattern);
        if (!paths) return paths.error();
        if (paths->empty()) file.warn(pattern + " matches nothing");
        for (const std::string& path : *paths) {
            const auto icon = read_icon(file, path);
            if (!icon) return icon.error();
            strip.add(path, *icon);
        }
    }
    larder::Cooked sheet{.bytes = larder::Bytes::copy_of(strip.index.str()), .format = "sheet"};
    sheet.parts.push_back({.name = "pixels", .bytes = larder::Bytes::copy_of(strip.pixels), .format = "r8"});
    sheet.references = std::vector<larder::Reference>{{"#pixels", larder::EdgeKind::need}};
    return sheet;
}

larder::Result<std::vector<larder::Reference>> scan_grid(larder::FileContext& file) {
    const auto list = file.read_text("tiles.list");
    if (!list) return list.error();
    std::istringstream paths{*list};
    const std::vector<std::string> tiles{std::istream_iterator<std::string>{paths}, {}};

    std::vector<larder::Reference> needs;
    std::istringstream cells{file.text()};
    for (std::size_t tile = 0; cells >> tile;) {
        if (tile >= tiles.size()) return larder::Error{larder::ErrorCode::invalid_content, "an unknown tile"};
        needs.push_back({tiles[tile]});
    }
    return needs;
}

}  // namespace

larder::Cooker heights_cooker() {
    return {.name = "heights", .cook = cook_heights, .version = 1, .settings = {{"scale", 1.0}}, .bytes_only = true};
}

larder::Cooker sheet_cooker() {
    return {.name = "sheet", .cook = cook_sheet, .version = 1};
}

larder::Scanner grid_scanner() {
    return {.glob = "*.grid", .version = 1, .scan_with = scan_grid};
}
