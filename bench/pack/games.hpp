#pragma once

#include "harness.hpp"

#include <larder/builder.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// The content that the pack and builder benchmarks share.
namespace larder::bench {

struct Game {
    std::string title;
    std::string name;

    std::string folder() const { return data_path(name); }
};

inline const Game supertux{"SuperTux", "supertux"};
inline const Game neverball{"Neverball", "neverball"};

/// The folders of SuperTux that a level in the forest draws from.
inline constexpr std::string_view forest_level =
    "images/{background/forest,creatures/{jumpy,mr_bomb,mr_iceblock,mr_tree,tux},objects,powerups,"
    "tiles/{blocks,doodads,forest,goal,water}}";

/// The value of a call that must succeed.
template <class T>
T must(Result<T> result) {
    if (!result) require(false, "no error, but " + result.error().message());
    return *std::move(result);
}

/// A folder beside the games that starts empty, and is removed with everything in it.
class Scratch {
public:
    explicit Scratch(const std::string& name);
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::string& path() const { return path_; }
    std::string operator/(const std::string& name) const { return path_ + '/' + name; }

private:
    std::string path_;
};

/// `build_pack` on two threads, with its warnings unshown.
BuildReport pack_quietly(const std::string& content, const std::string& output, Codec codec = Codec::zstd);

/// The addresses in a pack that the glob matches, in order.
std::vector<std::string> addresses_in(const std::string& pack, std::string_view glob);

/// What a zip does with PNG, JPEG and Ogg. A careful team stores them, which makes it quicker to write and to read.
enum class Media : std::uint8_t { deflated, stored };

/// Runs `zip -6` on the folder, and replaces `archive`.
void zip_folder(const std::string& folder, const std::string& archive, Media media);

/// The path of the game's `zip -6`, which is made once and kept.
std::string zip_of(const Game& game, Media media);

/// Has the system forget a file, or each file in a folder, so that the next read comes from the disk.
void drop_from_cache(const std::string& path);

/// Calls `work` with each index below `count`. The calling thread is one of the `threads`.
void share_among_threads(unsigned threads, std::size_t count, const std::function<void(std::size_t)>& work);

/// `text` as one word for the shell.
std::string shell_word(const std::string& text);
void run_command(const std::string& command);

}  // namespace larder::bench
