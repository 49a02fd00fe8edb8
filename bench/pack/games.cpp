#include "pack/games.hpp"

#include "core/glob.hpp"

#include <larder/pack.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <thread>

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

std::vector<std::string> addresses_in(const std::string& pack, std::string_view glob) {
    const internal::Glob pattern = must(internal::Glob::parse(glob));
    std::vector<std::string> addresses;
    must(open_pack(pack))->list([&](const AssetInfo& asset) {
        if (pattern.matches(asset.address)) addresses.push_back(asset.address);
    });
    return addresses;
}

void zip_folder(const std::string& folder, const std::string& archive, Media media) {
    std::filesystem::remove(archive);
    const std::string stored = media == Media::stored ? "-n .png:.ogg:.jpg " : "";
    // -D and -X leave out folder entries and extra attributes, which a pack does not hold either.
    run_command("cd " + shell_word(folder) + " && zip -6 -r -q -D -X " + stored +
                shell_word(std::filesystem::absolute(archive).string()) + " .");
}

std::string zip_of(const Game& game, Media media) {
    std::string zip = game.folder() + (media == Media::stored ? "-media-stored.zip" : ".zip");
    if (!std::filesystem::exists(zip)) {
        const Scratch scratch{"zip-" + game.name};
        zip_folder(game.folder(), scratch / "new.zip", media);
        std::filesystem::rename(scratch / "new.zip", zip);
    }
    return zip;
}

void drop_from_cache(const std::string& path) {
    const auto drop = [](const std::filesystem::path& file) {
        const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
        require(descriptor >= 0 && ::fdatasync(descriptor) == 0 &&
                    ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED) == 0,
                "the system can be told to forget " + file.string());
        ::close(descriptor);
    };
    if (!std::filesystem::is_directory(path)) return drop(path);
    for (const auto& entry : std::filesystem::directory_iterator{path}) {
        if (entry.is_regular_file()) drop(entry.path());
    }
}

void share_among_threads(unsigned threads, std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::thread> others;
    for (unsigned started = 1; started < threads; ++started) others.emplace_back(take_turns);
    take_turns();
    for (std::thread& other : others) other.join();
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
