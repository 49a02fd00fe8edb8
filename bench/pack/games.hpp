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

/// Runs `zip -6` on the folder, with any further `flags`, and replaces `archive`.
void zip_folder(const std::string& folder, const std::string& archive, const std::string& flags = {});

/// The path of the game's `zip -6`, which is made once and kept.
std::string zip_of(const Game& game);

/// `text` as one word for the shell.
std::string shell_word(const std::string& text);
void run_command(const std::string& command);

}  // namespace larder::bench
