#pragma once

#include <emscripten.h>

#include <cstdio>
#include <cstdlib>
#include <string>

inline void expect(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "failed: %s\n", what);
    std::abort();
}

/// Such as "http://127.0.0.1:8000".
inline std::string origin() {
    return emscripten_run_script_string("location.origin");
}

/// Calls `frame` from the event loop until that gives false, and then deletes `game`.
template <class Game>
void run_frames(Game* game) {
    if (!game->frame()) return delete game;
    emscripten_async_call([](void* same) { run_frames(static_cast<Game*>(same)); }, game, 1);
}
