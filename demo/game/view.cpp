#include "view.hpp"

#include <algorithm>
#include <string>

namespace demo {

namespace {

constexpr SDL_Color mint{90, 255, 205, 255};
constexpr SDL_Color rose{255, 70, 150, 255};
constexpr SDL_Color pale{190, 200, 230, 255};
constexpr SDL_Color trough{255, 255, 255, 45};
constexpr float centre = field.x / 2;

SDL_Color faded(SDL_Color colour, float opacity) {
    colour.a = static_cast<Uint8>(static_cast<float>(colour.a) * std::clamp(opacity, 0.F, 1.F));
    return colour;
}

void draw_bar(const Painter& painter, float y, float part, SDL_Color colour) {
    constexpr float width = 440;
    painter.box({centre - width / 2, y, width, 6}, trough);
    painter.box({centre - width / 2, y, width * std::max(part, 0.F), 6}, colour);
}

void draw_menu(const Painter& painter, const Game& game) {
    const float pulse = 0.85F + 0.15F * std::cos(game.phase_seconds() * 4);
    painter.text(game.font(), game.say("subtitle"), {centre, 300}, {.height = 24, .colour = pale});
    painter.text(game.font(), game.say("start"), {centre, 420}, {.height = 32, .colour = faded(mint, pulse)});
    painter.text(game.font(), game.say("variants"), {centre, 644}, {.height = 20, .colour = mint});
    painter.text(game.font(), game.say("keys"), {centre, 680}, {.height = 20});
}

void draw_gauges(const Painter& painter, const Game& game) {
    const Battle& battle = game.battle();
    painter.text(game.font(), std::to_string(battle.score), {field.x - 28, 36}, {.height = 32, .anchor = 1});
    painter.text(game.font(), (std::to_string(game.world().size()) + ' ').append(game.say("objects")),
                 {28, field.y - 26}, {.colour = pale, .anchor = 0});
    if (const Actor* player = battle.player()) {
        painter.text(game.font(), game.say("shield"), {28, 34}, {.colour = pale, .anchor = 0});
        for (int pip = 0; pip < player->kind->health; ++pip) {
            painter.box({130 + 24 * static_cast<float>(pip), 29, 19, 10}, pip < player->health ? mint : trough);
        }
    }
    if (const Actor* boss = battle.boss()) {
        draw_bar(painter, 31, static_cast<float>(boss->health) / static_cast<float>(boss->kind->health), rose);
    }
}

void draw_loading(const Painter& painter, const Game& game) {
    painter.text(game.font(), game.say(game.level_name()), {centre, 330}, {.height = 44});
    draw_bar(painter, 376, game.phase() == Game::Phase::loading ? game.scene().progress() : 1, mint);
    painter.text(game.font(), game.say("loading"), {centre, 410}, {.colour = pale});
}

void draw_download(const Painter& painter, const Game& game) {
    const std::optional<larder::DownloadProgress> download = game.updater().progress();
    if (!download || download->total_bytes == 0) return;
    const auto kilobytes = [](std::uint64_t bytes) { return std::to_string((bytes + 999) / 1000); };
    const std::string figures = ' ' + kilobytes(download->done_bytes) + " / " + kilobytes(download->total_bytes) +
                                " kB, " + kilobytes(download->bytes_per_second) + " kB/s";
    draw_bar(painter, 520, static_cast<float>(download->done_bytes) / static_cast<float>(download->total_bytes), rose);
    painter.text(game.font(), std::string{game.say("downloading")} + figures, {centre, 554}, {.colour = pale});
}

void draw_notice(const Painter& painter, const Game& game) {
    constexpr std::size_t line_length = 100;
    const std::string_view notice = game.notice();
    float y = 72;
    for (std::size_t start = 0; start < notice.size(); start += line_length, y += 22) {
        painter.box({0, y - 11, field.x, 22}, {0, 0, 0, 170});
        painter.text(game.font(), notice.substr(start, line_length), {centre, y}, {.height = 16, .colour = mint});
    }
}

}  // namespace

void draw_game(Painter& painter, const Game& game) {
    painter.actors(game.world());
    if (game.darkness() > 0) painter.box({0, 0, field.x, field.y}, faded({3, 4, 14, 255}, game.darkness()));
    switch (game.phase()) {
        case Game::Phase::loading:
        case Game::Phase::arriving:
            draw_loading(painter, game);
            break;
        case Game::Phase::menu:
            draw_menu(painter, game);
            break;
        case Game::Phase::playing:
            draw_gauges(painter, game);
            break;
        case Game::Phase::decided: {
            const bool won = game.battle().outcome() == Battle::Outcome::won;
            draw_gauges(painter, game);
            painter.text(game.font(), game.say(won ? "won" : "lost"), {centre, 330},
                         {.height = 64, .colour = faded(won ? mint : rose, game.phase_seconds())});
            break;
        }
    }
    draw_download(painter, game);
    draw_notice(painter, game);
}

}  // namespace demo
