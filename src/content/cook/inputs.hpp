#pragma once

#include "content/cook/file_finder.hpp"
#include "content/cook/hash.hpp"
#include "content/stamp.hpp"

#include <compare>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace larder::internal::cook {

/// The most that one source, input or product may hold, and the most that all the products of one file may.
constexpr std::uint64_t max_cooked_size = (std::uint64_t{2} << 30U) - 1;

/// A question that a cooker, scanner or command asked of the disk.
struct Input {
    enum class Kind : std::uint8_t {
        bytes,     ///< Of the file with that address.
        presence,  ///< Of the file with that address.
        matches,   ///< The name is a folder's address, a zero byte and a pattern.
        any_file,  ///< The bytes at a path from the content folder, which may lead out of it. Only for commands.
    };

    Kind kind = Kind::bytes;
    std::string name;

    friend auto operator<=>(const Input&, const Input&) = default;
};

/// The answer to an `Input` at one moment.
struct Answer {
    Hash state{};         ///< What goes into a key. Zero for a file that is absent.
    Stamp stamp{};        ///< Cheap to take again, and differs if the state may.
    bool settled = true;  ///< False if the state could still change without the stamp.
};

using Answers = std::map<Input, Answer>;

/// Answers inputs from the disk as it is now, and hashes a file once for as long as it stays the same. Any thread.
class InputFiles {
public:
    InputFiles(const std::string& folder, const Clock& now) : finder_(folder, now), now_(now) {}

    const std::string& folder() const noexcept { return finder_.folder(); }
    std::int64_t now() const { return now_(); }

    Answer answer(const Input& input);

    /// The stamp that `answer` would give, for which no file is opened.
    Stamp stamp(const Input& input);

    /// These fill in `answer` from the very bytes or addresses that they give.
    Result<Bytes> read(const Input& input, Answer& answer);
    Result<Bytes> read(const FoundFile& file, Answer& answer) const;
    std::vector<std::string> list(const Input& input, Answer& answer);

    /// For the kinds that name a file.
    std::optional<FoundFile> find(const Input& input);

private:
    FileFinder finder_;
    Clock now_;
    std::mutex mutex_;
    std::map<std::string, Answer> hashed_;
};

}  // namespace larder::internal::cook
