#include "builder/output_folder.hpp"

#include "core/real_path.hpp"
#include "pack/catalog.hpp"

#include <algorithm>

namespace larder::internal::builder {
namespace {

constexpr std::string_view staging_name = "staging";
constexpr std::string_view cache_name = "cache";
constexpr std::string_view content_record_name = "content";
constexpr std::string_view one_file_state_name = "one-file";
constexpr std::string_view one_file_folders_name = "files";

/// Lists each bundle file from before it is put in place until it is removed, so that none is lost track of, and no
/// other file is ever removed.
constexpr std::string_view ledger_name = "bundles";

bool file_holds(const std::string& path, std::span<const std::byte> bytes) {
    const Result<FileStatus> status = file_status(path);
    if (!status || status->size != bytes.size()) return false;
    const Result<Bytes> present = read_file(path);
    return present && present->text() == Bytes{bytes, nullptr}.text();
}

bool is_whole_bundle(const File& file, const pack::FileHeader& header) {
    std::vector<std::byte> room(sizeof header);
    if (!file.read_at(0, room) || !std::ranges::equal(room, pack::bytes_of(header))) return false;
    pack::Hasher hasher;
    for (std::uint64_t offset = sizeof header; offset < file.size(); offset += room.size()) {
        room.resize(pack::plain_size(file.size() - offset, 0));
        if (!file.read_at(offset, room)) return false;
        hasher.add(room);
    }
    return hasher.result() == header.hash;
}

}  // namespace

Result<std::unique_ptr<OutputFolder>> OutputFolder::lock(const std::string& path) {
    const std::string private_folder = join_path(path, private_folder_name);
    for (const std::string& folder : {path, private_folder}) {
        if (auto created = create_folders(folder); !created) return created.error();
    }
    Result<File> held = File::lock(join_path(private_folder, "lock"));
    if (!held) return held.error();
    auto output = std::make_unique<OutputFolder>(path, *std::move(held));
    output->clear_staging();
    if (auto created = create_folders(output->private_path(staging_name)); !created) return created.error();
    return output;
}

OutputFolder::~OutputFolder() {
    clear_staging();
}

bool OutputFolder::holds(const PackedBundle& bundle, Stamp trusted) const {
    const Result<FileStatus> status = file_status(path_of(bundle));
    if (!status || status->size != bundle.size) return false;
    if (stamp_of(*status) == trusted) return true;
    const Result<File> file = File::open(path_of(bundle));
    return file && is_whole_bundle(*file, bundle.header());
}

Result<File> OutputFolder::stage_bundle(std::size_t index) {
    staged_bundles_.push_back(index);
    return File::create(staged_path(std::to_string(index)));
}

Result<bool> OutputFolder::publish(std::span<const PackedBundle> bundles, std::span<const std::byte> catalog,
                                   const std::function<void()>& after_step) {
    const std::string catalog_path = join_path(path_, pack_catalog_name);
    const bool catalog_changed = !file_holds(catalog_path, catalog);
    FileNames wanted;
    for (const PackedBundle& bundle : bundles) wanted.insert(bundle.file_name());
    FileNames owned = read_ledger();
    owned.insert(wanted.begin(), wanted.end());
    if (catalog_changed) owned.merge(files_of_earlier_catalog());

    Result<void> outcome;
    const auto step = [&](const auto& action) {
        if (outcome) outcome = action();
        if (after_step) after_step();
    };
    if (catalog_changed) step([&] { return stage_catalog(catalog); });
    step([&] { return write_ledger(owned); });
    bool changed = catalog_changed;
    for (const std::size_t index : staged_bundles_) {
        // A file that is already right may be in use, and is left alone.
        if (holds(bundles[index])) continue;
        step([&] { return replace_file(staged_path(std::to_string(index)), path_of(bundles[index])); });
        changed = true;
    }
    if (changed) step([&] { return sync_folder(path_); });
    if (catalog_changed) {
        step([&] { return replace_file(staged_path(pack_catalog_name), catalog_path); });
        step([&] { return sync_folder(path_); });
    }
    if (!outcome) return outcome.error();

    // The new pack stands, whatever happens now. A file that will not go, being in use, is left to the next build.
    std::erase_if(
        owned, [&](const std::string& name) { return !wanted.contains(name) && remove_file(join_path(path_, name)); });
    step([&] { return write_ledger(owned); });
    return changed;
}

std::string OutputFolder::behind_one_file(const std::string& path) {
    const std::filesystem::path file = to_native(real_path(path));
    return to_utf8(file.parent_path() / private_folder_name / one_file_folders_name / file.filename());
}

std::string OutputFolder::content_of(const std::string& path) {
    const Result<FileStatus> status = file_status(path);
    const std::string folder = status && status->kind == FileKind::regular ? behind_one_file(path) : path;
    const Result<Bytes> record = read_file(join_path(join_path(folder, private_folder_name), content_record_name));
    return record ? std::string{record->text()} : std::string{};
}

void OutputFolder::record_content(const std::string& content) const {
    const std::string folder = real_path(content);
    static_cast<void>(write_private(content_record_name, std::as_bytes(std::span{folder})));
}

Bytes OutputFolder::read_cache() const {
    Result<Bytes> cache = read_file(private_path(cache_name));
    return cache ? *std::move(cache) : Bytes{};
}

void OutputFolder::write_cache(std::span<const std::byte> cache) const {
    static_cast<void>(write_private(cache_name, cache));
}

std::string OutputFolder::read_one_file_state() const {
    const Result<Bytes> state = read_file(private_path(one_file_state_name));
    return state ? std::string{state->text()} : std::string{};
}

void OutputFolder::write_one_file_state(std::string_view state) const {
    static_cast<void>(write_private(one_file_state_name, std::as_bytes(std::span{state})));
}

std::string OutputFolder::private_path(std::string_view name) const {
    return join_path(join_path(path_, private_folder_name), name);
}

std::string OutputFolder::staged_path(std::string_view name) const {
    return join_path(private_path(staging_name), name);
}

void OutputFolder::clear_staging() const {
    static_cast<void>(remove_tree(private_path(staging_name)));
}

Result<void> OutputFolder::write_private(std::string_view name, std::span<const std::byte> bytes) const {
    if (file_holds(private_path(name), bytes)) return {};
    if (auto written = write_file(staged_path(name), bytes); !written) return written;
    return replace_file(staged_path(name), private_path(name));
}

OutputFolder::FileNames OutputFolder::read_ledger() const {
    FileNames names;
    const Result<Bytes> ledger = read_file(private_path(ledger_name));
    for (std::string_view rest = ledger ? ledger->text() : ""; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        if (pack::is_bundle_file_name(line)) names.emplace(line);
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
    return names;
}

Result<void> OutputFolder::write_ledger(const FileNames& names) const {
    std::string text;
    for (const std::string& name : names) text.append(name).append("\n");
    return write_private(ledger_name, std::as_bytes(std::span{text}));
}

OutputFolder::FileNames OutputFolder::files_of_earlier_catalog() const {
    FileNames names;
    if (const Result<pack::Catalog> earlier = pack::Catalog::read(path_, {})) {
        for (std::size_t index = 0; index < earlier->bundles().size(); ++index) {
            names.emplace(earlier->file(earlier->bundles()[index]));
        }
    }
    return names;
}

Result<void> OutputFolder::stage_catalog(std::span<const std::byte> catalog) const {
    const Result<File> file = File::create(staged_path(pack_catalog_name));
    if (!file) return file.error();
    if (auto written = file->write_at(0, catalog); !written) return written;
    return file->sync();
}

}  // namespace larder::internal::builder
