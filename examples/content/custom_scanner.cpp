// Teaches Larder a game's own dialogue format, then shows that the folder and its pack give the same edges.
#include <larder/builder.hpp>
#include <larder/content.hpp>
#include <larder/pack.hpp>

#include <iostream>
#include <sstream>

namespace {

larder::Result<std::vector<larder::Reference>> scan_talk(std::string_view /*address*/, const larder::Bytes& file) {
    std::vector<larder::Reference> found;
    std::istringstream words{std::string{file.text()}};
    for (std::string word, path; words >> word;) {
        if (word == "@portrait" && words >> path) found.push_back({path, larder::EdgeKind::need});
        if (word == "@next" && words >> path) found.push_back({path, larder::EdgeKind::link});
    }
    return found;
}

int fail(const larder::Error& error) {
    std::cerr << error.message() << '\n';
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return fail({larder::ErrorCode::invalid_argument, "usage: custom_scanner CONTENT OUTPUT"});
    const char* content = argv[1];
    const char* output = argv[2];

    const larder::Scanner talk{.glob = "*.talk", .scan = scan_talk, .version = 1};
    const auto report = larder::build_pack(content, output, {.strict = true, .scanners = {talk}});
    if (!report) return fail(report.error());

    const auto folder = larder::open_folder(content, {.hot_reload = true, .scanners = {talk}});
    if (!folder) return fail(folder.error());

    const auto pack = larder::open_pack(output);
    if (!pack) return fail(pack.error());
    const auto loose = (*folder)->edges("talk/smith.talk");
    const auto packed = (*pack)->edges("talk/smith.talk");
    if (!loose || !packed) return fail(loose ? packed.error() : loose.error());
    for (const larder::Edge& edge : *packed) {
        std::cout << (edge.kind == larder::EdgeKind::need ? "needs " : "links to ") << edge.target << '\n';
    }
    return !packed->empty() && *loose == *packed ? 0 : 1;
}
