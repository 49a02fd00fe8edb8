// An input is a file that a [[scan]] table reads with `as = "paths"`.
#include "content/content.hpp"
#include "content/mentions.hpp"
#include "content/scanners/built_in.hpp"

#include <cstdlib>
#include <set>

namespace {

using namespace larder;
using namespace larder::internal;

constexpr std::uint32_t scanned_file = 2;

Listing few_files() {
    Listing listing;
    for (const char* address : {"art/b.png", "l/a.png", "l/one.bin", "l/é b.png"})
        listing.files.push_back({address, {}, {}});
    return listing;
}

void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Content content{*parse_config("[[scan]]\nfiles = '*.bin'\nas = 'paths'\nsearch = 'art'", {}),
                                 few_files()};
    const Bytes file{std::as_bytes(std::span{data, size}), nullptr};
    const auto read = [&](ByteRange range) { return Result<Bytes>{file.slice(range.offset, range.size)}; };
    Findings findings;
    require(static_cast<bool>(scan_built_in("l/one.bin", size, read, findings, ScanAs::paths)));
    require(Findings::from_memo(findings.to_memo(1), 1) == findings);

    // Memory grows no faster than the file.
    std::size_t kept = 0;
    for (const FoundString& found : findings.strings) {
        kept += found.text.size();
        namesakes_of_mention(content.index(), found);
    }
    require(kept <= size * 32);

    std::set<std::string> spellings;
    for (const Edge& edge : content.connect(scanned_file, findings).edges) {
        require(!edge.reference.empty() && spellings.insert(edge.reference).second);
        require(edge.target.empty() || content.index().find(edge.target));
    }
    return 0;
}
