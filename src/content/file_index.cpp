#include "content/file_index.hpp"

#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <bit>

namespace larder::internal {
namespace {

std::string tail_key(std::string_view path) {
    const std::string folded = folded_name(path);
    std::string key;
    for (std::string_view rest = folded; !rest.empty(); rest = folder_of(rest)) {
        const std::string_view name = file_name_of(rest);
        if (!name.empty() && name != ".") key.append(name).push_back('/');
    }
    return key;
}

/// The part of `sorted` whose keys start with `prefix`.
template <class Item>
std::span<const Item> with_prefix(std::span<const Item> sorted, std::string Item::* key, std::string_view prefix) {
    const auto start_of = [&](const Item& item) { return std::string_view{item.*key}.substr(0, prefix.size()); };
    const auto first = std::ranges::lower_bound(sorted, prefix, {}, start_of);
    return {first, std::ranges::upper_bound(first, sorted.end(), prefix, {}, start_of)};
}

}  // namespace

FileIndex::FileIndex(std::span<const ContentFile> files) : files_(files), slots_(std::bit_ceil(files.size() * 2 + 1)) {
    for (std::uint32_t number = 0; number < files.size(); ++number) {
        std::size_t slot = std::hash<std::string_view>{}(files[number].address);
        while (slots_[slot &= slots_.size() - 1] != 0) ++slot;
        slots_[slot] = number + 1;
    }
}

std::optional<std::uint32_t> FileIndex::find(std::string_view address) const {
    for (std::size_t slot = std::hash<std::string_view>{}(address); slots_[slot &= slots_.size() - 1] != 0; ++slot) {
        if (files_[slots_[slot] - 1].address == address) return slots_[slot] - 1;
    }
    return {};
}

std::optional<std::uint32_t> FileIndex::find_folded(std::string_view address) const {
    const std::string key = tail_key(address);
    const std::span<const Tail> found = with_prefix<Tail>(tails(), &Tail::key, key);
    if (found.empty() || found[0].key != key) return {};
    return found[0].file;
}

FileNumbers FileIndex::sharing_tail(std::string_view path, std::size_t limit) const {
    const std::string key = tail_key(path);
    std::span<const Tail> best;
    for (std::size_t end = key.find('/'); end != std::string::npos; end = key.find('/', end + 1)) {
        const std::string_view tail = std::string_view{key}.substr(0, end + 1);
        const std::span<const Tail> narrower = with_prefix<Tail>(best.empty() ? tails() : best, &Tail::key, tail);
        if (narrower.empty()) break;
        best = narrower;
    }
    FileNumbers found;
    for (const Tail& tail : best.first(std::min(limit, best.size()))) found.push_back(tail.file);
    return found;
}

bool FileIndex::has_extension_of(std::string_view path) const {
    std::call_once(extensions_built_, [this] {
        for (const ContentFile& file : files_) extensions_.insert(ascii_lower(extension_of(file.address)));
        extensions_.erase("");
    });
    return extensions_.contains(ascii_lower(extension_of(path)));
}

bool FileIndex::has_folder(std::string_view folder) const {
    return folder.empty() || !starting_with(std::string{folder} + '/').empty();
}

std::span<const ContentFile> FileIndex::starting_with(std::string_view prefix) const {
    return with_prefix(files_, &ContentFile::address, prefix);
}

const std::vector<FileIndex::Tail>& FileIndex::tails() const {
    std::call_once(tails_built_, [this] {
        tails_.reserve(files_.size());
        for (std::uint32_t number = 0; number < files_.size(); ++number) {
            tails_.push_back({tail_key(files_[number].address), number});
        }
        std::ranges::sort(tails_, {}, &Tail::key);
    });
    return tails_;
}

}  // namespace larder::internal
