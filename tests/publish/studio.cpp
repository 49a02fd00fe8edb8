#include "publish/studio.hpp"

#include "core/platform/files.hpp"
#include "site/patch.hpp"
#include "site/paths.hpp"

#include <algorithm>

namespace larder::test {

using namespace internal;

Files tree_of(const std::string& folder) {
    Files files;
    const Result<std::vector<FolderEntry>> entries = list_folder(folder);
    for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>{}) {
        const std::string path = join_path(folder, entry.name);
        if (entry.status.kind == FileKind::regular) files[entry.name] = read_file(path)->text();
        if (entry.status.kind != FileKind::folder) continue;
        for (auto& [name, bytes] : tree_of(path)) files[entry.name + '/' + name] = std::move(bytes);
    }
    return files;
}

Files patched(const std::string& site, std::uint64_t from, const Files& held) {
    const auto file = [&](const std::string& name) { return *read_file(join_path(site, name)); };
    const site::Head head = *site::read_own_head(file("stable.head"));
    const site::EarlierRelease earlier =
        *std::ranges::find(head.earlier, from, [](const auto& each) { return each.release.sequence; });
    const site::ReleaseCatalog old =
        *site::read_catalog_file(file(site::catalog_path(earlier.release)), earlier.release);
    const Bytes patch = file(site::patch_path(earlier));
    const site::PatchIndex index =
        *site::PatchIndex::read(patch.slice(0, static_cast<std::size_t>(earlier.index.size)), earlier);
    const site::ReleaseCatalog target = **index.patch_catalog(old);
    const auto address = [](const site::ReleaseCatalog& catalog, std::size_t asset) {
        return std::string{catalog.catalog().address(catalog.catalog().assets()[asset])};
    };

    std::map<std::uint64_t, std::string> by_hash;
    for (std::size_t asset = 0; asset < old.catalog().assets().size(); ++asset) {
        if (held.contains(address(old, asset)))
            by_hash[old.catalog().assets()[asset].hash] = held.at(address(old, asset));
    }
    for (const site::Block& block : *index.blocks(old, target)) {
        const auto is_held = [&](const site::Piece& piece) { return held.contains(address(old, piece.asset)); };
        if (!std::ranges::all_of(block.base, is_held)) continue;
        std::string base;
        for (const site::Piece& piece : block.base) {
            base += held.at(address(old, piece.asset)).substr(static_cast<std::size_t>(piece.offset), piece.size);
        }
        std::string plain(block.plain_size(), '\0');
        const Bytes stored =
            patch.slice(static_cast<std::size_t>(block.offset), static_cast<std::size_t>(block.stored.size));
        EXPECT_TRUE(succeeded(site::decode_block(block, stored, std::as_bytes(std::span{base}),
                                                 std::as_writable_bytes(std::span{plain}))));
        std::size_t start = 0;
        for (const site::Piece& piece : block.outputs) {
            std::string& asset = by_hash[target.catalog().assets()[piece.asset].hash];
            asset = asset.substr(0, static_cast<std::size_t>(piece.offset)) + plain.substr(start, piece.size);
            start += piece.size;
        }
    }
    Files files;
    for (std::size_t asset = 0; asset < target.catalog().assets().size(); ++asset) {
        const pack::AssetRecord record = target.catalog().assets()[asset];
        if (record.size == 0 || by_hash.contains(record.hash)) files[address(target, asset)] = by_hash[record.hash];
    }
    return files;
}

void Studio::build(const Files& files) {
    EXPECT_TRUE(succeeded(remove_tree(project.content)));
    for (const auto& [address, bytes] : files) project.write(address, bytes);
    EXPECT_TRUE(succeeded(project.build({.codec = Codec::lz4})));
}

Result<PublishReport> Studio::publish(PublishOptions options) const {
    if (options.key.empty()) options.key = first_private_key;
    return larder::publish(project.output, site, options);
}

PublishReport Studio::release(const Files& files, PublishOptions options) {
    build(files);
    return *publish(std::move(options));
}

Result<FetchReleaseReport> Studio::fetch(FetchReleaseOptions options) const {
    if (options.keys.empty()) options.keys = {std::string{first_public_key}, std::string{second_public_key}};
    return fetch_release(site, fetched, options);
}

site::Head Studio::head(const std::string& channel) const {
    return *site::read_own_head(*read_file(join_path(site, site::head_path(channel))));
}

std::vector<std::uint64_t> Studio::patched_releases() const {
    std::vector<std::uint64_t> numbers;
    for (const site::EarlierRelease& from : head().earlier) numbers.push_back(from.release.sequence);
    return numbers;
}

}  // namespace larder::test
