#include "pack/games.hpp"

#include <cstdlib>
#include <filesystem>

namespace larder::bench {

Scratch::Scratch(const std::string& name) : path_(data_path("scratch-" + name)) {
    std::filesystem::remove_all(path_);
    std::filesystem::create_directories(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

BuildReport pack_quietly(const std::string& content, const std::string& output, Codec codec) {
    return must(build_pack(content, output, {.codec = codec, .threads = 2, .on_warning = [](const Error&) {}}));
}

void zip_folder(const std::string& folder, const std::string& archive, const std::string& flags) {
    std::filesystem::remove(archive);
    // -D and -X leave out folder entries and extra attributes, which a pack does not hold either.
    run_command("cd " + shell_word(folder) + " && zip -6 -r -q -D -X " + flags + " " +
                shell_word(std::filesystem::absolute(archive).string()) + " .");
}

std::string zip_of(const Game& game) {
    std::string zip = game.folder() + ".zip";
    if (!std::filesystem::exists(zip)) {
        const Scratch scratch{"zip-" + game.name};
        zip_folder(game.folder(), scratch / "new.zip");
        std::filesystem::rename(scratch / "new.zip", zip);
    }
    return zip;
}

std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
    return word + "'";
}

void run_command(const std::string& command) {
    require(std::system(command.c_str()) == 0, "this succeeds: " + command);
}

}  // namespace larder::bench
