#include "assets/mounts/removals.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <map>

namespace larder::internal::assets {
namespace {

std::string_view without_blanks(std::string_view line) noexcept {
    constexpr std::string_view blanks = " \t";
    const std::size_t first = line.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return line.substr(first, line.find_last_not_of(blanks) + 1 - first);
}

std::vector<Glob> parse_removals(std::string_view text, const std::string& file, std::vector<Error>& warnings) {
    constexpr std::size_t most_warnings = 10;
    std::vector<Glob> globs;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = without_blanks(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (line.empty() || line.starts_with('#')) continue;
        if (Result<Glob> glob = Glob::parse(line, Glob::Case::ignored)) {
            globs.push_back(*std::move(glob));
        } else if (warnings.size() < most_warnings) {
            warnings.emplace_back(ErrorCode::invalid_content,
                                  "line " + std::to_string(number) + " is ignored: " + glob.error().message(), file);
        }
    }
    return globs;
}

}  // namespace

Removals::Removals(std::span<const Layer> layers) {
    std::map<std::string_view, std::pair<std::vector<Glob>, std::vector<std::size_t>>> by_prefix;
    for (const Layer& layer : layers) {
        auto& [globs, heights] = by_prefix[layer.prefix];
        globs.insert(globs.end(), layer.globs.begin(), layer.globs.end());
        heights.resize(globs.size(), layer.height);
    }
    for (auto& [prefix, group] : by_prefix) {
        groups_.push_back({std::string{prefix}, GlobSet{group.first}, std::move(group.second)});
    }
}

std::optional<std::size_t> Removals::highest(std::string_view address) const {
    std::optional<std::size_t> highest;
    for (const SamePrefix& group : groups_) {
        if (!address.starts_with(group.prefix)) continue;
        const auto consider = [&](std::string_view file) {
            for (const std::uint32_t glob : group.globs.matching(file)) {
                highest = std::max(highest.value_or(0), group.heights[glob]);
            }
        };
        const std::string_view relative = address.substr(group.prefix.size());
        consider(relative);
        if (const std::size_t mark = relative.rfind('#'); mark != std::string_view::npos) {
            consider(relative.substr(0, mark));
        }
    }
    return highest;
}

std::shared_ptr<const RemovalList> RemovalList::read(Source& source, const std::string& prefix,
                                                     std::vector<Error>& warnings) {
    constexpr std::uint64_t largest = std::uint64_t{1} << 20U;
    const std::string address = std::string{prefix}.append(removals_file_name);
    const Result<AssetInfo> info = source.find(address, {});
    if (!info && info.error().code() == ErrorCode::not_found) return nullptr;
    Result<ReadData> data = info ? source.read_now(address, {.size = largest + 1}) : info.error();
    if (data && data->bytes.size() > largest) data = Error{ErrorCode::limit_exceeded, "it is larger than 1 MiB"};
    const std::string file = (source.name() + '/').append(removals_file_name);
    if (!data) {
        warnings.emplace_back(data.error().code(), "removes nothing, because " + data.error().reason(), file);
        return nullptr;
    }
    auto list = std::make_shared<RemovalList>();
    list->globs = parse_removals(decode_text(data->bytes.text()), file, warnings);
    const Removals::Layer only{.prefix = prefix, .globs = list->globs};
    list->removals = Removals{{&only, 1}};
    return list;
}

bool is_removal_list(std::string_view address) noexcept {
    return address.ends_with(removals_file_name) && file_name_of(address) == removals_file_name;
}

}  // namespace larder::internal::assets
