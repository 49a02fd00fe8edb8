// A program that carries its content inside itself. CMakeLists.txt embeds a game's pack, and a mod of it.
#include "built_in_game.hpp"
#include "built_in_mod.hpp"

#include <larder/larder.hpp>

#include <cstdio>

namespace {

larder::Result<void> run() {
    larder::Assets assets;
    const auto mounted = assets.mount(larder::open_pack_in_memory(built_in_game()));
    if (!mounted) return mounted.error();
    if (const auto mod = assets.mount(larder::open_pack_in_memory(built_in_mod())); !mod) return mod.error();

    // The mod's file needs one of the game's.
    const auto hint = assets.load<std::string>("hint.json");
    if (auto loaded = assets.wait(hint); !loaded) return loaded;

    const larder::Result<larder::Bytes> secret = assets.read("secret.txt");
    if (!secret) return secret.error();
    std::printf("%s", std::string{secret->text()}.c_str());
    const larder::Bytes pack = built_in_game();
    if (secret->begin() > pack.begin() && secret->end() <= pack.end()) return {};
    return larder::Error{larder::ErrorCode::io, "a stored asset should be a view of the program's own memory"};
}

}  // namespace

int main() {
    const larder::Result<void> outcome = run();
    if (!outcome) std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
    return outcome ? 0 : 1;
}
