// The input is a head, whose signature is not checked. It is also read as a file of keys.
#include "site/head.hpp"
#include "site/paths.hpp"

namespace {

using namespace larder;
using namespace larder::internal::site;

void check(bool condition, const char* what) {
    if (!condition) detail::abort_with(what);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    if (const auto keys = parse_public_keys(text)) {
        check(*PublicKey::parse(keys->back().text()) == keys->back(), "a key does not come back from its text");
    }
    static_cast<void>(PrivateKey::parse(text));

    const Result<Head> head = parse_head(std::as_bytes(std::span{text}));
    if (!head) return 0;
    check(head_path(head->channel).find_first_of("/\\:") == std::string::npos, "a channel leads out of the site");
    for (const EarlierRelease& from : head->earlier) {
        check(is_content_path(patch_path(from)) && is_content_path(catalog_path(from.release)), "a path is not ours");
        check(from.index.size <= max_catalog_size && from.index.size <= from.patch_size, "an index is too large");
        check(head->patch_from(from.release.id) == &from, "two releases have one id");
    }
    static const PrivateKey key = *PrivateKey::parse("larder-private-" + std::string(64, '0'));
    const Bytes written = write_head(*head, key);
    check(write_head(*parse_head(written), key).text() == written.text(), "a head does not come back as written");
    return 0;
}
