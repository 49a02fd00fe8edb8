#include "content/cook/local_cache.hpp"

#include "core/whole_file.hpp"

#include <algorithm>
#include <chrono>
#include <random>

namespace larder::internal::cook {
namespace {

constexpr std::string_view entry_extension = ".cooked";
constexpr std::string_view scratch_extension = ".cooking";
constexpr std::int64_t minute_ns = 60'000'000'000;

/// Only files with such names are ever removed, so the cache may share its folder.
bool is_own_name(std::string_view name, std::string_view extension) {
    constexpr std::size_t digits = 32;
    return name.find_first_not_of("0123456789abcdef") == digits && name.substr(digits) == extension;
}

std::string entry_path(const std::string& folder, const Hash& key) {
    return join_path(folder, key.hex().append(entry_extension));
}

std::string unused_path(const std::string& folder) {
    std::random_device random;
    const auto word = [&] { return std::uint64_t{random()} << 32U | random(); };
    return join_path(folder, Hash{word(), word()}.hex().append(scratch_extension));
}

void remove_whole(const std::string& path) {
    static_cast<void>(remove_tree(path));
}

/// Makes sure that files can be written there. A new folder is marked, so that git and backups leave it out.
Result<std::string> prepare_cache_folder(std::string path) {
    if (!file_status(path)) {
        if (auto created = create_folders(path); !created) return created.error();
        const auto mark = [&](std::string_view name, std::string_view text) {
            static_cast<void>(write_file(join_path(path, name), std::as_bytes(std::span{text})));
        };
        mark(".gitignore", "*\n");
        mark("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n");
    }
    const Scratch probe{unused_path(path)};
    if (const Result<File> file = File::create(probe.path()); !file) {
        return Error{ErrorCode::io, file.error().reason(), path};
    }
    return path;
}

/// A new scratch folder has a moment without its lock, and some file systems have no locks.
bool is_abandoned(const std::string& scratch, std::int64_t age_ns) {
    if (age_ns < minute_ns / 30) return false;
    const Result<File> lock = File::open(join_path(scratch, "lock"));
    return (lock && lock->try_lock()) || age_ns > minute_ns * 60 * 25;
}

bool has_whole_products(const File& file, const EntryHead& head) {
    return std::ranges::all_of(head.yield.products, [&](const Product& product) {
        const Result<Hash> hash = hash_of(file, head.size + product.offset, product.size);
        return hash && *hash == product.hash;
    });
}

std::optional<EntryHead> read_entry(const std::string& path, const Hash& key, Check check) {
    const Result<File> file = File::open(path);
    std::string start(EntryHead::prefix_size, '\0');
    const auto fill = [&] { return static_cast<bool>(file->read_at(0, std::as_writable_bytes(std::span{start}))); };
    if (!file || !fill()) return {};
    const std::uint64_t head_size = EntryHead::size_from(start);
    if (head_size > std::min(file->size(), max_cooked_size)) return {};
    start.resize(static_cast<std::size_t>(head_size));
    std::optional<EntryHead> head = fill() ? EntryHead::parse(start, key, file->size()) : std::nullopt;
    if (head && check == Check::whole && !has_whole_products(*file, *head)) return {};
    return head;
}

Result<void> write_entry(const File& file, std::string_view head, std::span<const Bytes> products) {
    Result<void> written = file.write_at(0, std::as_bytes(std::span{head}));
    std::uint64_t offset = head.size();
    for (const Bytes& product : products) {
        if (written) written = file.write_at(offset, product);
        offset += product.size();
    }
    return written;
}

}  // namespace

Scratch::~Scratch() {
    lock_.reset();
    if (!path_.empty()) remove_whole(path_);
}

Result<void> Scratch::occupy() {
    if (auto created = create_folders(path_); !created) return created;
    if (Result<File> lock = File::lock(join_path(path_, "lock"))) lock_ = *std::move(lock);
    return {};
}

LocalCache::LocalCache(std::string chosen, std::string content, std::uint64_t max_size)
    : chosen_(std::move(chosen)), content_(std::move(content)), max_size_(max_size) {}

LocalCache::~LocalCache() {
    if (has_grown_ && !stand_in_) trim(0);
}

const Result<std::string>& LocalCache::folder() {
    const std::scoped_lock lock{folder_mutex_};
    if (!folder_) folder_.emplace(make_folder());
    return *folder_;
}

Result<std::string> LocalCache::make_folder() {
    if (!chosen_.empty()) return prepare_cache_folder(chosen_);
    // The content may be a stranger's, whose links must not choose where we write.
    const std::string outer = join_path(content_, ".larder");
    const std::string usual = join_path(outer, "cooked");
    if (!is_link(outer) && !is_link(usual)) {
        if (Result<std::string> prepared = prepare_cache_folder(usual)) return prepared;
    }
    std::error_code failure;
    const std::string temporary = to_utf8(std::filesystem::temp_directory_path(failure));
    if (failure) return Error{ErrorCode::io, "it cannot be written, and there is no temporary folder", usual};
    return prepare_cache_folder(stand_in_.emplace(unused_path(temporary)).path());
}

std::optional<EntryHead> LocalCache::get(const Hash& key, Check check) {
    if (!folder()) return {};
    const std::string path = entry_path(*folder(), key);
    std::optional<EntryHead> head = read_entry(path, key, check);
    if (head) touch_file(path);
    return head;
}

// Nothing is synced: an entry that a power cut spoils fails its check, and is cooked again.
Result<void> LocalCache::put(const Hash& key, std::string_view head, std::span<const Bytes> products) {
    if (auto present = restore_folder(); !present) return present;
    const Result<void> written = write_whole_file(entry_path(*folder(), key),
                                                  [&](const File& file) { return write_entry(file, head, products); });
    if (!written) return Error{ErrorCode::io, written.error().reason(), *folder()};
    has_grown_ = true;
    growth_since_trim_ += head.size();
    for (const Bytes& product : products) growth_since_trim_ += product.size();
    return {};
}

Result<std::string> LocalCache::path_of(const Hash& key) {
    if (!folder()) return folder().error();
    return entry_path(*folder(), key);
}

// Someone may have cleared the cache while a game has it open.
Result<void> LocalCache::restore_folder() {
    if (!folder()) return folder().error();
    if (file_status(*folder())) return {};
    const Result<std::string> prepared = prepare_cache_folder(*folder());
    return prepared ? Result<void>{} : prepared.error();
}

Result<Scratch> LocalCache::scratch() {
    if (auto present = restore_folder(); !present) return present.error();
    Scratch made{unused_path(*folder())};
    if (auto occupied = made.occupy(); !occupied) return occupied.error();
    return made;
}

void LocalCache::trim_if_grown() {
    if (growth_since_trim_ > max_size_ / 16 && growth_since_trim_.exchange(0) != 0) trim(minute_ns);
}

void LocalCache::trim(std::int64_t spared_ns) {
    Result<std::vector<FolderEntry>> entries = list_folder(*folder());
    if (!entries) return;
    remove_abandoned_files(*folder(), *entries);
    const std::int64_t now = std::chrono::nanoseconds{std::chrono::system_clock::now().time_since_epoch()}.count();
    std::ranges::sort(*entries, std::greater{}, [](const FolderEntry& entry) { return entry.status.modified_ns; });
    std::uint64_t size = 0;
    for (const FolderEntry& entry : *entries) {
        const std::int64_t age = std::max<std::int64_t>(now - entry.status.modified_ns, 0);
        const bool is_entry = is_own_name(entry.name, entry_extension);
        if (is_entry) size += entry.status.size;
        const bool abandoned =
            is_own_name(entry.name, scratch_extension) && is_abandoned(join_path(*folder(), entry.name), age);
        if (abandoned || (is_entry && size > max_size_ && age >= spared_ns)) {
            remove_whole(join_path(*folder(), entry.name));
        }
    }
}

}  // namespace larder::internal::cook
