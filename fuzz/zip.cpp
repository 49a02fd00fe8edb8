// The input is a zip. Each of its files is read whole and in parts, and the answers must agree.
#include <larder/core/address.hpp>
#include <larder/zip.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace {

using namespace larder;

constexpr std::uint64_t largest_read = std::uint64_t{4} << 20U;

void require(bool condition, const char* what) {
    if (!condition) detail::abort_with(what);
}

void check_parts(Source& source, const AssetInfo& asset, const Result<ReadData>& whole) {
    const std::uint64_t third = asset.size / 3 + 1;
    std::string joined;
    bool complete = true;
    // Forwards, so that the CRC is checked, and then back.
    for (const std::uint64_t offset : {third * 0, third, third * 2, third, third * 0}) {
        const Result<ReadData> part = source.read_now(asset.address, {offset, third});
        require(part || part.error().address() == asset.address, "an error does not name its entry");
        complete = complete && part;
        if (complete && joined.size() == offset) joined += part->bytes.text();
        if (!part || !whole) continue;
        require(part->bytes.text() == whole->bytes.slice(offset, third).text(), "a part differs from the whole");
    }
    require(!complete || joined.size() == asset.size, "the parts do not add up to the size");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Result<std::shared_ptr<Source>> opened =
        open_zip_in_memory({std::as_bytes(std::span{data, size}), nullptr}, "fuzzed.zip",
                           {.on_warning = [](const Error&) {}, .max_read_size = largest_read, .align = size % 2 == 0});
    if (!opened) return 0;
    Source& source = **opened;
    std::vector<AssetInfo> assets;
    source.list([&](const AssetInfo& asset) { assets.push_back(asset); });
    for (std::size_t place = 0; place < assets.size(); ++place) {
        const AssetInfo& asset = assets[place];
        const Result<std::string> normal = normalize_address(asset.address);
        require(normal && *normal == asset.address, "an address is not normal");
        require(place == 0 || assets[place - 1].address < asset.address, "an address is listed twice");
        const Result<AssetInfo> found = source.find(asset.address, {});
        require(found || found.error().code() != ErrorCode::not_found, "a listed file is not found");
        const Result<ReadData> whole = source.read_now(asset.address);
        require(!whole || (found && whole->bytes.size() == asset.size), "a read does not give the listed size");
        if (asset.size <= largest_read) check_parts(source, asset, whole);
    }
    static_cast<void>(source.read_now("larder.toml"));
    return 0;
}
