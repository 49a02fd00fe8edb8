#include "kitchen.hpp"

#include "builder/build.hpp"

#include <algorithm>
#include <sstream>

namespace larder::test {
namespace {

Lines words_of(const std::string& text) {
    std::istringstream stream{text};
    return {std::istream_iterator<std::string>{stream}, {}};
}

Result<Cooked> shout(CookContext& file, std::uint32_t version) {
    std::string text = file.text();
    if (text == "bad") return Error{ErrorCode::corrupt, "it is bad"};
    if (text == "odd") file.warn("it is odd");
    for (char& letter : text) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    std::string result;
    for (auto left = file.setting<std::int64_t>("times"); left > 0; --left) result += text;
    result.append(file.setting<std::string>("end")).append(file.platform());
    return Cooked{Bytes::copy_of(version > 0 ? result + std::to_string(version) : result), "loud"};
}

Result<Cooked> make_sheet(CookContext& file) {
    Cooked sheet{.format = "sheet", .references = std::vector<Reference>{}};
    std::string index;
    std::vector<std::pair<std::string, std::string>> parts;
    for (const std::string& word : words_of(file.text())) {
        const std::string rest = word.substr(1);
        if (word[0] == '?') {
            index += file.exists(rest) ? "yes" : "no";
        } else if (word[0] == '>') {
            sheet.references->push_back({rest});
        } else if (word[0] == '*') {
            const Result<Lines> paths = file.list(rest);
            if (!paths) return paths.error();
            for (const std::string& path : *paths) parts.emplace_back(path.substr(path.rfind('/') + 1), path);
        } else {
            parts.emplace_back(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
        }
    }
    for (const auto& [name, path] : parts) {
        const Result<Bytes> bytes = file.read(path);
        if (!bytes) return bytes.error();
        sheet.parts.push_back({name, *bytes, "page"});
        index += path;
    }
    sheet.bytes = Bytes::copy_of(index);
    return sheet;
}

Result<std::vector<Reference>> scan_map(FileContext& file) {
    const Result<std::string> list = file.read_text("/tiles.list");
    if (!list) return list.error();
    const Lines tiles = words_of(*list);
    std::vector<Reference> found;
    for (const std::string& number : words_of(file.text())) found.push_back({tiles.at(std::stoul(number))});
    return found;
}

}  // namespace

Result<Bytes> MemoryCookCache::get(std::string_view key) {
    const std::scoped_lock lock{mutex};
    ++calls;
    if (down) return Error{ErrorCode::io, "it is down"};
    const auto found = entries.find(std::string{key});
    if (found == entries.end()) return Error{ErrorCode::not_found};
    return Bytes::copy_of(found->second);
}

Result<void> MemoryCookCache::put(std::string_view key, const Bytes& entry) {
    const std::scoped_lock lock{mutex};
    ++calls;
    if (down || full) return Error{ErrorCode::io, "it is full"};
    entries[std::string{key}] = entry.text();
    return {};
}

CookOptions Kitchen::cook_options() {
    const auto counted_shout = [this, fixed = version](CookContext& file) { return ++cooks, shout(file, fixed); };
    const auto counted_sheet = [this](CookContext& file) { return ++cooks, make_sheet(file); };
    const std::vector<CookSetting> settings{
        {"times", 1}, {"end", "", {"", "!", "Stop"}}, {"gain", 1.0}, {"soft", false}, {"tags", Lines{}}};
    return {{{"shout", counted_shout, version, settings, true}, {"sheet", counted_sheet}},
            platform,
            true,
            cache,
            max_cache_bytes,
            team};
}

std::vector<Scanner> Kitchen::scanners() {
    return {refs_scanner(),
            {.glob = "*.map", .scan_with = [this](FileContext& file) { return ++scans, scan_map(file); }}};
}

Result<BuildReport> Kitchen::cook(BuildOptions options) {
    if (options.cook.cookers.empty()) options.cook = cook_options();
    if (options.scanners.empty()) options.scanners = scanners();
    const auto later = [] { return std::chrono::system_clock::now() + std::chrono::hours{1}; };
    return internal::builder::build(content, output, complete(std::move(options)), {.now = later});
}

void Kitchen::save(const std::string& address, std::string_view bytes) {
    write(address, bytes);
    std::filesystem::last_write_time(
        internal::to_native(content + "/" + address),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours{9} + std::chrono::seconds{3 * ++saves});
}

void Kitchen::install_tool(char mark) {
    save("../tool.exe", std::string{internal::read_file(COOK_TOOL)->text()} + "~v" + mark);
    std::filesystem::permissions(internal::to_native(root / "tool.exe"), std::filesystem::perms::owner_all);
}

void Kitchen::remove(const std::string& address) const {
    std::filesystem::remove(internal::to_native(content + "/" + address));
}

Result<std::shared_ptr<internal::FolderSource>> Kitchen::open_loose(FolderOptions options) {
    if (options.cook.cookers.empty()) options.cook = cook_options();
    options.scanners = scanners();
    if (!options.on_warning) options.on_warning = [this](const Error& error) { warnings.push_back(error.message()); };
    return internal::FolderSource::open(content, std::move(options));
}

Lines Kitchen::cache_files() const {
    Lines names;
    if (const auto entries = internal::list_folder(cache)) {
        for (const internal::FolderEntry& entry : *entries) {
            if (entry.name != ".gitignore" && entry.name != "CACHEDIR.TAG") names.push_back(entry.name);
        }
    }
    std::ranges::sort(names);
    return names;
}

std::string tool_table(std::string_view files, std::string_view arguments) {
    // Under Wine the tool's path has no drive, and the content is on another one.
    const std::string tool = internal::to_utf8(std::filesystem::absolute(internal::to_native(COOK_TOOL)));
    return "[[cook]]\nfiles = '" + std::string{files} + "'\nrun = ['" + tool + "', " + std::string{arguments} + "]\n";
}

Lines all_about(Source& source) {
    Lines addresses;
    source.list([&](const AssetInfo& asset) { addresses.push_back(asset.address); });
    Lines lines;
    for (const std::string& address : addresses) {
        const Result<AssetInfo> info = source.find(address, {});
        if (!info) {
            lines.push_back(info.error().message());
            continue;
        }
        std::ostringstream line;
        line << address << " in " << info->bundle << ", " << info->size << " of " << info->format << " by "
             << info->cooker << " from " << info->source_size << ", " << (info->cooker.empty() ? 0 : info->version)
             << ": " << read_text(source, address, {1, 3}) << " of " << read_text(source, address);
        for (const std::string& edge : edge_lines(source, address)) line << "; " << edge;
        lines.push_back(line.str());
    }
    return lines;
}

Lines edge_lines(Source& source, std::string_view address) {
    Lines lines;
    for (const Edge& edge : *source.edges(address)) {
        lines.push_back((edge.kind == EdgeKind::need ? "need " : "link ") +
                        (edge.target.empty() ? "? " + edge.reference : edge.target));
    }
    return lines;
}

Lines settle(internal::FolderSource& source) {
    for (int look = 0; look < 4; ++look) source.poll();
    return source.take_changes();
}

}  // namespace larder::test
