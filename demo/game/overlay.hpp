#pragma once

#include "game.hpp"

#include <larder/integrations/imgui.hpp>

namespace demo {

/// The inspector, with just enough of a Dear ImGui backend to show it. A game that uses ImGui already has its own.
class Overlay {
public:
    explicit Overlay(SDL_Renderer* renderer);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    /// Give it events only while it is shown.
    void handle(const SDL_Event& event);
    bool wants_keyboard() const;

    void update(const Game& game, float seconds);

    /// Draws what the last `update` laid out.
    void draw() const;

    larder::imgui::Inspector inspector;

private:
    SDL_Renderer* renderer_;
    SDL_Texture* font_ = nullptr;
    // A press and its release can both come within one frame.
    bool clicked_ = false;
    bool button_down_ = false;
};

}  // namespace demo
