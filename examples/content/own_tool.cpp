// A game's own `larder`: every command, with one more format.
#include <larder/command.hpp>

#include <sstream>

namespace {

larder::Result<std::vector<larder::Reference>> scan_playlist(std::string_view /*address*/, const larder::Bytes& file) {
    std::vector<larder::Reference> songs;
    std::istringstream words{std::string{file.text()}};
    for (std::string path; words >> path;) songs.push_back({path, larder::EdgeKind::link});
    return songs;
}

}  // namespace

int main(int argc, char** argv) {
    const larder::Scanner playlists{.glob = "*.playlist", .scan = scan_playlist, .version = 1};
    return larder::command_main(argc, argv, {.scanners = {playlists}});
}
