#include "inspect/input.hpp"

#include "core/parallel.hpp"
#include "inspect/reading.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

namespace larder::internal::inspect {
namespace {

/// Only these can have a duplicate, so only these are read.
std::vector<AssetInfo> assets_that_share_a_size(std::span<const AssetInfo> assets) {
    std::unordered_map<std::uint64_t, std::size_t> with_size;
    for (const AssetInfo& asset : assets) ++with_size[asset.size];
    std::vector<AssetInfo> candidates;
    for (const AssetInfo& asset : assets) {
        if (asset.size > 0 && with_size[asset.size] > 1) candidates.push_back(asset);
    }
    return candidates;
}

DuplicateGroup group_of(std::uint64_t size, std::vector<DuplicateCopy> copies) {
    // A bundle stores identical bytes once.
    std::set<std::string_view> bundles;
    for (const DuplicateCopy& copy : copies) bundles.insert(copy.bundle);
    return {.size = size, .wasted = size * (bundles.size() - 1), .copies = std::move(copies)};
}

}  // namespace

std::string_view to_string(InputKind kind) {
    return kind == InputKind::pack ? "pack" : kind == InputKind::content ? "content" : "unity";
}

void Input::verify(std::span<const AssetInfo> assets) {
    const auto bar = listener_.begin("Verifying", total_size(assets));
    for_each_in_parallel(assets.size(), 0, [&](std::size_t index) {
        listener_.check(read_in_pieces(*source_, assets[index], [&](std::uint64_t, const Bytes& piece) {
            bar->advance(piece.size());
            return Result<void>{};
        }));
    });
}

void Input::extract(std::span<const AssetInfo> assets, bool /*everything*/, FileSink& out) {
    const auto bar = listener_.begin("Extracting", total_size(assets));
    for_each_in_parallel(assets.size(), 0, [&](std::size_t index) {
        out.write(assets[index].address, [&](const File& file) {
            return read_in_pieces(*source_, assets[index], [&](std::uint64_t offset, const Bytes& piece) {
                bar->advance(piece.size());
                return file.write_at(offset, piece);
            });
        });
    });
}

Duplicates Input::duplicates(std::span<const AssetInfo> assets) {
    const std::vector<AssetInfo> candidates = assets_that_share_a_size(assets);
    std::vector<std::optional<std::uint64_t>> hashes(candidates.size());
    const auto bar = listener_.begin("Comparing", total_size(candidates));
    for_each_in_parallel(candidates.size(), 0, [&](std::size_t index) {
        if (const auto hash = fingerprint(candidates[index]); listener_.check(hash)) hashes[index] = *hash;
        bar->advance(candidates[index].size);
    });

    std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<DuplicateCopy>> by_content;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const AssetInfo& asset = candidates[index];
        if (hashes[index]) by_content[{asset.size, *hashes[index]}].push_back({asset.address, asset.bundle});
    }
    Duplicates found;
    for (auto& [content, copies] : by_content) {
        if (copies.size() > 1) found.groups.push_back(group_of(content.first, std::move(copies)));
    }
    std::ranges::sort(found.groups, [](const DuplicateGroup& left, const DuplicateGroup& right) {
        return std::tie(right.wasted, right.size, left.copies[0].name) <
               std::tie(left.wasted, left.size, right.copies[0].name);
    });
    if (!found.groups.empty() && found.groups[0].wasted > 0) {
        found.advice = "To store each of them once, set share_duplicates = true in larder.toml.";
    }
    return found;
}

std::vector<std::string> Input::labelled(const std::string& name) {
    std::vector<std::string> addresses;
    if (source_->find(name, {})) return addresses;
    source_->list([&](const AssetInfo& asset) {
        if (std::ranges::count(asset.labels, name) > 0) addresses.push_back(asset.address);
    });
    return addresses;
}

Result<std::uint64_t> Input::fingerprint(const AssetInfo& asset) {
    return hash_asset(*source_, asset);
}

}  // namespace larder::internal::inspect
