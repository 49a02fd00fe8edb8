#pragma once

#include <filesystem>

// Each writes its files under the content folder, and throws if it cannot.
namespace generate {

void draw_ships(const std::filesystem::path& content);
void draw_effects(const std::filesystem::path& content);
void draw_lettering(const std::filesystem::path& content);
void draw_skies(const std::filesystem::path& content);
void record_sounds(const std::filesystem::path& content);
void record_music(const std::filesystem::path& content);

}  // namespace generate
