#include "content/base.hpp"

#include "content/digest.hpp"
#include "content/pattern_set.hpp"
#include "content/scan.hpp"
#include "content/unicode.hpp"
#include "core/removal_list.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace larder::internal {
namespace {

using BaseAssets = std::vector<std::shared_ptr<const BaseAsset>>;

std::vector<std::uint32_t> lines_removing(const GlobSet& removed, std::string_view address) {
    std::vector<std::uint32_t> lines = removed.matching(address);
    if (const std::size_t mark = address.rfind('#'); mark != std::string_view::npos) {
        std::ranges::copy(removed.matching(address.substr(0, mark)), std::back_inserter(lines));
    }
    return lines;
}

ContentFile held_file(const BaseAsset& asset, std::uint64_t size) {
    return {.address = asset.address, .path = {}, .status = {FileKind::regular, size}, .holder = asset.source.get()};
}

/// A base's own mistakes were told when it was built.
GlobSet removals_of(Source& source) {
    const Result<ReadData> file = source.read_now(removals_file_name, {.size = max_removal_list_size + 1});
    if (!file || file->bytes.size() > max_removal_list_size) return {};
    std::vector<Error> ignored;
    return GlobSet{parse_removal_list(file->bytes.text(), {}, ignored).globs};
}

RemovalLines read_removal_list(const ContentFile& file, std::vector<Error>& warnings) {
    const Result<Bytes> bytes = file.status.size <= max_removal_list_size
                                    ? read_source(file)
                                    : Error{ErrorCode::limit_exceeded, "it is larger than 1 MiB"};
    if (bytes) return parse_removal_list(bytes->text(), file.address, warnings);
    warnings.emplace_back(bytes.error().code(), "removes nothing, because " + bytes.error().reason(), file.address);
    return {};
}

/// A subfolder may be mounted over the rest of its own content, so its list may also mean those files.
void warn_of_idle_lines(const RemovalLines& list, const std::string& address, const BaseAssets& base,
                        std::span<const ContentFile> files, std::vector<Error>& warnings) {
    const GlobSet globs{list.globs};
    std::vector<bool> matched(list.globs.size());
    const auto note = [&](std::string_view other) {
        for (const std::uint32_t line : lines_removing(globs, other)) matched[line] = true;
    };
    for (const auto& asset : base) note(asset->address);
    if (address != removals_file_name) {
        for (const ContentFile& file : files) note(file.address);
    }
    for (std::size_t line = 0; line < matched.size(); ++line) {
        if (matched[line]) continue;
        const auto& [number, text] = list.lines[line];
        warnings.emplace_back(ErrorCode::not_found,
                              "line " + std::to_string(number) + ": \"" + text + "\" matches no file of the base",
                              address);
    }
}

/// As Notepad or a slip of the shift key would save it.
bool is_misnamed_removal_list(std::string_view address) {
    const std::string_view name = file_name_of(address);
    const std::string start = ascii_lower(name.substr(0, removals_file_name.size()));
    return start == removals_file_name && name != start &&
           (name.size() == start.size() || ascii_lower(name.substr(start.size())) == ".txt");
}

/// Sets `base` on the files that the base also has, and adds those that only it has.
void join_base_assets(const BaseAssets& assets, Listing& listing) {
    std::vector<ContentFile>& files = listing.files;
    const auto own = [&](std::string_view address) -> ContentFile* {
        const auto found = std::ranges::lower_bound(files, address, std::less<>{}, &ContentFile::address);
        return found != files.end() && found->address == address ? &*found : nullptr;
    };
    // A watched folder makes each listing from the one before.
    for (ContentFile& file : files) file.base.reset();
    std::vector<ContentFile> others;
    for (const auto& asset : assets) {
        const std::string_view address = asset->address;
        if (is_removed(listing.removed, address)) continue;
        if (ContentFile* file = own(address)) {
            file->base = asset;
        } else if (!asset->part || own(address.substr(0, address.rfind('#'))) == nullptr) {
            others.push_back(held_file(*asset, asset->size));
            others.back().base = asset;
            others.back().only_in_base = true;
        }
    }
    const auto first = files.insert(files.end(), std::move_iterator{others.begin()}, std::move_iterator{others.end()});
    std::ranges::inplace_merge(files, first, {}, &ContentFile::address);
}

void warn_of_case_twins(std::span<const ContentFile> files, std::vector<Error>& warnings) {
    std::unordered_map<std::string, const ContentFile*> added;
    for (const ContentFile& file : files) {
        if (!file.base) added.emplace(folded_name(file.address), &file);
    }
    if (added.empty()) return;
    for (const ContentFile& file : files) {
        const auto twin = file.only_in_base ? added.find(folded_name(file.address)) : added.end();
        if (twin == added.end()) continue;
        warnings.emplace_back(ErrorCode::invalid_content,
                              "it does not replace the base's \"" + file.address + "\", since the letter case differs",
                              twin->second->address);
    }
}

/// In one order, and with nothing that only decides whether to warn.
std::vector<Edge> comparable_edges(std::vector<Edge> edges) {
    for (Edge& edge : edges) edge.allowed = false;
    std::ranges::sort(edges, {}, [](const Edge& edge) { return std::tie(edge.reference, edge.target, edge.kind); });
    return edges;
}

}  // namespace

bool is_removed(const GlobSet& removed, std::string_view address) {
    return !lines_removing(removed, address).empty();
}

bool BaseAsset::equals(std::uint64_t other_size, std::uint64_t other_digest, std::string_view format,
                       std::vector<Edge> edges) const {
    const Result<AssetInfo> info = source->find(address, {});
    if (!info || info->size != other_size || info->format != format) return false;
    // A pack's version is the digest, so its bytes need not be read, or even be there.
    if (info->version != other_digest) {
        if (digest == 0) {
            const Result<std::uint64_t> taken = digest_of_file(held_file(*this, info->size));
            if (!taken) return false;
            digest = *taken;
        }
        if (digest != other_digest) return false;
    }
    Result<std::vector<Edge>> own = source->edges(address);
    return own && comparable_edges(*std::move(own)) == comparable_edges(std::move(edges));
}

Result<Base> Base::list(std::span<const std::shared_ptr<Source>> sources) {
    std::map<std::string, std::shared_ptr<const BaseAsset>> visible;
    for (const std::shared_ptr<Source>& source : sources) {
        if (!source) return Error{ErrorCode::invalid_argument, "a base is null"};
        if (!visible.empty()) {
            const GlobSet removed = removals_of(*source);
            std::erase_if(visible, [&](const auto& entry) { return is_removed(removed, entry.first); });
        }
        source->list([&](const AssetInfo& info) {
            if (is_removal_list(info.address) || !is_normal_address(info.address)) return;
            auto asset = std::make_shared<BaseAsset>();
            asset->source = source;
            asset->address = info.address;
            asset->size = info.size;
            asset->labels = info.labels;
            std::ranges::sort(asset->labels);
            asset->cooked = !info.cooker.empty();
            asset->part = asset->cooked && info.source_size == 0 && info.address.find('#') != std::string::npos;
            visible.insert_or_assign(info.address, std::move(asset));
        });
    }
    Base base;
    base.given_ = !sources.empty();
    base.assets_.reserve(visible.size());
    for (auto& [address, asset] : visible) base.assets_.push_back(std::move(asset));
    return base;
}

bool Base::holds(std::string_view address) const {
    return std::ranges::binary_search(assets_, address, {},
                                      [](const auto& asset) { return std::string_view{asset->address}; });
}

std::optional<Error> Base::check_top_folder(std::span<const ContentFile> files) const {
    if (files.empty()) return {};
    const std::string top = files.front().address.substr(0, files.front().address.find('/') + 1);
    if (top.empty() || !files.back().address.starts_with(top)) return {};
    if (std::ranges::any_of(assets_, [&](const auto& asset) { return asset->address.starts_with(top); })) return {};
    const auto inner = [&](const ContentFile& file) { return file.address.substr(top.size()); };
    const auto meant = std::ranges::find_if(files, [&](const ContentFile& file) { return holds(inner(file)); });
    if (meant == files.end()) return {};
    return Error{ErrorCode::invalid_content,
                 "it does not replace the base's \"" + inner(*meant) + "\", since all files are inside \"" + top +
                     "\"; put a larder.toml, even an empty one, in the folder where addresses start",
                 meant->address};
}

void Base::lay_under(Listing& listing, const ContentConfig& config, cook::Staging* staging) const {
    std::vector<Error> warnings;
    for (const ContentFile& file : listing.files) {
        if (is_misnamed_removal_list(file.address)) {
            warnings.emplace_back(ErrorCode::invalid_content,
                                  R"(it removes nothing unless it is named "larder.remove")", file.address);
        }
        if (!is_removal_list(file.address)) continue;
        const RemovalLines list = read_removal_list(file, warnings);
        if (given_) warn_of_idle_lines(list, file.address, assets_, listing.files, warnings);
        if (file.address == removals_file_name) listing.removed = GlobSet{list.globs};
    }
    if (!assets_.empty()) {
        join_base_assets(assets_, listing);
        warn_of_case_twins(listing.files, warnings);
        std::vector<const ContentFile*> compared;
        for (const ContentFile& file : listing.files) {
            if (file.base && cook::is_cooked(file)) compared.push_back(&file);
        }
        // A failure stays with its file, which then counts as changed.
        if (staging != nullptr) static_cast<void>(staging->cook_rest(compared, cook::Staging::OnFailure::go_on));
    }
    if (warnings.empty()) return;
    const PatternSet allowed{config.allow_missing};
    std::ranges::copy_if(warnings, std::back_inserter(listing.warnings),
                         [&](const Error& warning) { return !allowed.last_list_matching(warning.address()); });
}

}  // namespace larder::internal
