#include "overlay.hpp"

#include <algorithm>
#include <utility>

namespace demo {

namespace {

constexpr std::pair<SDL_Scancode, int> editing_keys[] = {{SDL_SCANCODE_BACKSPACE, ImGuiKey_Backspace},
                                                         {SDL_SCANCODE_LEFT, ImGuiKey_LeftArrow},
                                                         {SDL_SCANCODE_RIGHT, ImGuiKey_RightArrow},
                                                         {SDL_SCANCODE_RETURN, ImGuiKey_Enter}};

void pass_on_editing_keys(ImGuiIO& io) {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    for (const auto& [scancode, key] : editing_keys) {
#if IMGUI_VERSION_NUM >= 18700
        io.AddKeyEvent(static_cast<ImGuiKey>(key), held[scancode] != 0);
#else
        io.KeyMap[key] = scancode;
        io.KeysDown[scancode] = held[scancode] != 0;
#endif
    }
}

}  // namespace

Overlay::Overlay(SDL_Renderer* renderer) : renderer_(renderer) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {field.x, field.y};
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {0.03F, 0.03F, 0.08F, 1};
    ImGui::GetStyle().AntiAliasedLinesUseTex = false;

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    font_ = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(font_, nullptr, pixels, width * 4);
    SDL_SetTextureBlendMode(font_, SDL_BLENDMODE_BLEND);
}

Overlay::~Overlay() {
    SDL_DestroyTexture(font_);
    ImGui::DestroyContext();
}

void Overlay::handle(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    if (event.type == SDL_MOUSEMOTION) {
        io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        button_down_ = event.type == SDL_MOUSEBUTTONDOWN;
        clicked_ = clicked_ || button_down_;
    } else if (event.type == SDL_MOUSEWHEEL) {
        io.MouseWheel += static_cast<float>(event.wheel.y);
    } else if (event.type == SDL_TEXTINPUT) {
        io.AddInputCharactersUTF8(event.text.text);
    }
}

bool Overlay::wants_keyboard() const {
    return ImGui::GetIO().WantTextInput;
}

void Overlay::update(const Game& game, float seconds) {
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::max(seconds, 1e-4F);
    io.MouseDown[0] = std::exchange(clicked_, false) || button_down_;
    pass_on_editing_keys(io);

    ImGui::NewFrame();
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({560, field.y - 16}, ImGuiCond_Once);
    if (const std::optional<larder::LiveStatus> live = game.updater().status()) {
        if (ImGui::Begin("Larder")) inspector.draw(game.assets(), game.world(), *live);
        ImGui::End();
    } else {
        if (ImGui::Begin("Larder")) inspector.draw(game.assets(), game.world());
        ImGui::End();
    }
    ImGui::Render();
}

void Overlay::draw() const {
    const ImDrawData& data = *ImGui::GetDrawData();
    constexpr int stride = sizeof(ImDrawVert);
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4& edges = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                                static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
            if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
            const ImDrawVert& first = list.VtxBuffer[0];
            SDL_RenderSetClipRect(renderer_, &clip);
            SDL_RenderGeometryRaw(renderer_, font_, &first.pos.x, stride,
                                  reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                                  list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
}

}  // namespace demo
