// Reads a pack through a file interface of the game's own. Here the files are scrambled on disk; an APK, a cipher or a
// console's file system fits in the same way.
#include <larder/builder.hpp>
#include <larder/pack.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <mutex>
#include <string>

namespace {

/// Its own inverse, and usable from any offset, as a cipher in counter mode is. It hides nothing from a determined eye.
void scramble(std::uint64_t offset, std::span<std::byte> bytes) {
    for (std::byte& byte : bytes) byte ^= static_cast<std::byte>(offset++ * 167 + 13);
}

class ScrambledFile final : public larder::PackFile {
public:
    explicit ScrambledFile(std::ifstream at_end) : stream_(std::move(at_end)), size_(stream_.tellg()) {}

    std::uint64_t size() const override { return size_; }

    larder::Result<void> read(std::uint64_t offset, std::span<std::byte> into) override {
        const std::lock_guard lock{mutex_};  // Several workers may read at once.
        stream_.seekg(static_cast<std::streamoff>(offset));
        stream_.read(reinterpret_cast<char*>(into.data()), std::ssize(into));
        if (!stream_) return larder::Error{larder::ErrorCode::io, "cannot read"};
        scramble(offset, into);
        return {};
    }

private:
    std::mutex mutex_;
    std::ifstream stream_;
    std::uint64_t size_;
};

larder::Result<std::unique_ptr<larder::PackFile>> open_scrambled(const std::string& path) {
    std::ifstream stream{path, std::ios::binary | std::ios::ate};
    if (!stream) return larder::Error{larder::ErrorCode::not_found};
    return std::make_unique<ScrambledFile>(std::move(stream));
}

/// The step that a game's build would take after packing.
void scramble_folder(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::create_directories(to);
    for (const auto& entry : std::filesystem::directory_iterator{from}) {
        if (!entry.is_regular_file()) continue;
        std::string bytes(entry.file_size(), '\0');
        std::ifstream{entry.path(), std::ios::binary}.read(bytes.data(), std::ssize(bytes));
        scramble(0, std::as_writable_bytes(std::span{bytes}));
        std::ofstream{to / entry.path().filename(), std::ios::binary} << bytes;
    }
}

int fail(const std::string& why) {
    std::cerr << why << '\n';
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return fail("usage: scrambled_files_example CONTENT");
    if (auto built = larder::build_pack(argv[1], "plain"); !built) return fail(built.error().message());
    scramble_folder("plain", "scrambled");
    if (larder::open_pack("scrambled")) return fail("the pack is not scrambled");

    auto pack = larder::open_pack("scrambled", {.open_file = open_scrambled});
    if (!pack) return fail(pack.error().message());
    auto secret = (*pack)->read_now("secret.txt");
    if (!secret) return fail(secret.error().message());
    std::cout << secret->bytes.text();
}
