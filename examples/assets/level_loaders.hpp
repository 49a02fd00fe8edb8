// Loaders for two made-up formats. A sprite is rows of characters; a level is a title, then a sprite on each line.
#pragma once

#include <larder/assets.hpp>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

struct Sprite {
    std::vector<std::string> uploaded_rows;  // stands for a texture
};

struct Level {
    std::string title;
    std::vector<larder::Need<Sprite>> sprites;
};

inline std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string{text}};
    for (std::string line; std::getline(stream, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (!line.empty()) lines.push_back(line);
    }
    return lines;
}

inline void add_level_loaders(larder::Assets& assets) {
    assets.add_loader<Level>("*.level", [](larder::DecodeContext& file) -> larder::Result<Level> {
        const std::vector<std::string> lines = lines_of(file.text());
        if (lines.empty()) return larder::Error{larder::ErrorCode::invalid_content, "a level starts with its title"};
        Level level{.title = lines[0], .sprites = {}};
        for (std::size_t line = 1; line < lines.size(); ++line) level.sprites.push_back(file.need<Sprite>(lines[line]));
        return level;
    });

    struct Upload {
        std::vector<std::string> rows;
        Sprite sprite;
    };
    assets.add_loader<Sprite>(
        "*.sprite", [](larder::DecodeContext& file) { return Upload{lines_of(file.text()), {}}; },  // on a worker
        [](Upload& upload, larder::FinishContext&) -> larder::Step<Sprite> {                        // on the owner
            std::vector<std::string>& done = upload.sprite.uploaded_rows;
            if (done.size() == upload.rows.size()) return std::move(upload.sprite);
            done.push_back(upload.rows[done.size()]);
            return larder::again;
        });
}
