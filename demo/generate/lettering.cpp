#include "canvas.hpp"
#include "generate.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <string>

namespace generate {

namespace {

/// Each word is one stroke: pairs of digits, on a grid 4 wide and 6 high.
std::string strokes_of(char letter) {
    // clang-format off
    static const std::map<char, std::string> strokes{
        {'A', "060110304146 0444"},    {'B', "06003041423344453606 0333"}, {'C', "401001051646"},
        {'D', "06003041453606"},       {'E', "40000646 0333"},             {'F', "400006 0333"},
        {'G', "4010010516464323"},     {'H', "0006 4046 0343"},            {'I', "1030 2026 1636"},
        {'J', "4045361605"},           {'K', "0006 402303 2346"},          {'L', "000646"},
        {'M', "0600234046"},           {'N', "06004640"},                  {'O', "103041453616050110"},
        {'P', "06003041423303"},       {'Q', "103041453616050110 2446"},   {'R', "06003041423303 2346"},
        {'S', "40100102133344453606"}, {'T', "0040 2026"},                 {'U', "000516364540"},
        {'V', "002640"},               {'W', "0006234640"},                {'X', "0046 4006"},
        {'Y', "002340 2326"},          {'Z', "00400646"},                  {'0', "103041453616050110"},
        {'1', "112026 1636"},          {'2', "003041423313040646"},        {'3', "003041423344453606 1333"},
        {'4', "00031444 4046"},        {'5', "4000033344453606"},          {'6', "30100105163645443303"},
        {'7', "00404116"},             {'9', "16364541301001021343"},      {'.', "2626"},
        {':', "2222 2525"},            {'-', "1333"},                      {'/', "1630"},
        {'%', "0640 0000 4646"},       {'8', "103041423313020110 1304051636454433"}};
    // clang-format on
    const auto found = strokes.find(letter);
    return found != strokes.end() ? found->second : "";
}

/// Centred on the origin. `unit` is one step of the grid.
Shape glyph(char letter, Vec unit, float half_width) {
    std::vector<Shape> lines;
    std::istringstream words{strokes_of(letter)};
    for (std::string word; words >> word;) {
        std::vector<Vec> points;
        for (std::size_t i = 0; i < word.size(); i += 2) {
            points.push_back(
                {static_cast<float>(word[i] - '2') * unit.x, static_cast<float>(word[i + 1] - '3') * unit.y});
        }
        lines.push_back(line(points, half_width));
    }
    return [lines](Vec at) {
        float nearest = 1e9F;
        for (const Shape& stroke : lines) nearest = std::min(nearest, stroke(at));
        return nearest;
    };
}

/// `text` in rows of equal cells, centred on the origin.
Shape grid(const std::string& text, int columns, Vec cell, Vec unit, float half_width) {
    std::vector<Shape> glyphs;
    for (const char letter : text) glyphs.push_back(glyph(letter, unit, half_width));
    const int rows = static_cast<int>(text.size()) / columns;
    return [=](Vec at) {
        const Vec place{at.x / cell.x + static_cast<float>(columns) / 2, at.y / cell.y + static_cast<float>(rows) / 2};
        const int column = std::clamp(static_cast<int>(place.x), 0, columns - 1);
        const int row = std::clamp(static_cast<int>(place.y), 0, rows - 1);
        const Vec within = place - Vec{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
        return glyphs[row * columns + column]({within.x * cell.x, within.y * cell.y});
    };
}

/// ASCII from space to underscore, 16 to a row.
Canvas font() {
    std::string letters;
    for (char letter = ' '; letter <= '_'; ++letter) letters += letter;
    Canvas sheet{16 * 48, 4 * 64};
    sheet.fill(grid(letters, 16, {48, 64}, {7, 7}, 3.2F), white);
    return sheet;
}

Canvas title() {
    const Shape upright = grid("AFTERGLOW", 9, {112, 200}, {19, 14}, 8);
    const Shape word = [&](Vec at) { return upright({at.x + at.y * 0.22F, at.y}); };
    Canvas logo{1100, 170};
    logo.glow(word, rgb(0xff2f92), 22, 0.7F);
    logo.shade([&](Vec at, Colour) {
        const Colour sunset = mix(mix(white, rgb(0xffd27a), ramp(-40, 5, at.y)), rgb(0xff5a8c), ramp(0, 52, at.y));
        return Canvas::Paint{sunset, ramp(0.7F, -0.7F, word(at))};
    });
    return logo;
}

}  // namespace

void draw_lettering(const std::filesystem::path& content) {
    font().save(content / "ui/font.png");
    title().save(content / "ui/title.png");
}

}  // namespace generate
