// The first line of an input is a file name, which chooses the scanner, and the rest is that file.
#include "content/content.hpp"
#include "content/scanners/built_in.hpp"

#include <cstdlib>

namespace {

using namespace larder;
using namespace larder::internal;

Content content_around(const std::string& address, ContentConfig config) {
    Listing listing;
    for (const std::string& other : {std::string{"a.png"}, address, std::string{"n/a.png"}, std::string{"n/é.png"}}) {
        listing.files.push_back({other, other, {}});
    }
    return {std::move(config), std::move(listing)};
}

void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Bytes input{std::as_bytes(std::span{data, size}), nullptr};
    const std::string_view name = input.text().substr(0, input.text().find('\n'));
    const Bytes file = input.slice(name.size() + 1);
    const std::string address = "m/" + std::string{name};

    ContentConfig config;
    Findings findings;
    if (name != config_file_name) {
        const auto read = [&](ByteRange range) { return Result<Bytes>{file.slice(range.offset, range.size)}; };
        require(static_cast<bool>(scan_built_in(address, file.size(), read, findings)));
        findings.remove_repeats();
        require(Findings::from_memo(findings.to_memo(1), 1) == findings);
    } else if (Result<ContentConfig> parsed = parse_config(file.text(), address)) {
        config = *std::move(parsed);
    }

    const Content content = content_around(address, std::move(config));
    for (const Edge& edge : content.connect(1, findings).edges) {
        require(edge.target.empty() || content.index().find(edge.target));
    }
    return 0;
}
