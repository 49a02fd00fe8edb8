#include "live/folder.hpp"

#include "core/text.hpp"
#include "pack/files.hpp"
#include "pack/hash.hpp"

#include <atomic>
#include <chrono>
#include <random>

namespace larder::internal::live {
namespace {

constexpr std::size_t owner_digits = 16;
constexpr std::array<std::string_view, 6> extensions{"", ".lease", ".part", ".segment", ".new", ".catalog"};

std::string_view extension_of(FolderFile kind) {
    return extensions[static_cast<std::size_t>(kind)];
}

/// The time and the count are for a `random_device` that repeats itself.
std::string unique_owner() {
    static std::atomic<std::uint64_t> count{0};
    std::random_device device;
    const auto now = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    const std::array<std::uint64_t, 4> seed{device(), device(), now, ++count};
    return to_hex(pack::hash_bytes(pack::bytes_of(seed)));
}

}  // namespace

Folder::Folder(std::shared_ptr<Disk> disk, std::pmr::memory_resource* memory)
    : disk_(std::move(disk)), memory_(memory), owner_(unique_owner()) {}

Folder::~Folder() {
    if (std::exchange(lease_, nullptr)) (void)disk_->remove(lease_name());
}

FolderFile Folder::kind_of(std::string_view name) {
    const std::size_t stem = name.find_first_not_of("0123456789abcdef-");
    if (stem == std::string_view::npos || stem < owner_digits) return FolderFile::other;
    const auto found = std::ranges::find(extensions, name.substr(stem));
    return found != extensions.end() ? static_cast<FolderFile>(found - extensions.begin()) : FolderFile::other;
}

std::string Folder::catalog_name(const site::Digest& id) {
    return site::hex_of(std::span{id}.first(16)).append(extension_of(FolderFile::catalog));
}

std::string Folder::new_name(FolderFile kind) {
    return (owner_ + '-' + std::to_string(++names_)).append(extension_of(kind));
}

std::string Folder::lease_name() const {
    return std::string{owner_}.append(extension_of(FolderFile::lease));
}

Result<void> Folder::join() {
    if (lease_) return {};
    const Result<Storage> lock = disk_->lock(lock_name);
    if (!lock) return lock.error();
    Result<Storage> lease = disk_->lock(lease_name());
    if (!lease) return lease.error();
    lease_ = *std::move(lease);
    return {};
}

Result<std::vector<DiskEntry>> Folder::list() {
    Result<std::vector<DiskEntry>> entries = disk_->list();
    if (entries && lease_ && std::ranges::find(*entries, lease_name(), &DiskEntry::name) == entries->end()) {
        lease_ = nullptr;
        (void)join();
    }
    return entries;
}

bool Folder::is_alone() {
    if (!join()) return false;
    const Result<Storage> lock = disk_->lock(lock_name);
    const Result<std::vector<DiskEntry>> entries = disk_->list();
    if (!lock || !entries) return false;
    return std::ranges::none_of(*entries, [this](const DiskEntry& entry) {
        if (kind_of(entry.name) != FolderFile::lease || entry.name == lease_name()) return false;
        if (disk_->is_locked(entry.name)) return true;
        (void)disk_->remove(entry.name);
        return false;
    });
}

bool Folder::is_abandoned(const std::string& name) {
    if (name.starts_with(owner_)) return false;
    const Result<Storage> lock = disk_->lock(lock_name);
    return lock && !disk_->is_locked(name.substr(0, owner_digits).append(extension_of(FolderFile::lease)));
}

Result<Bytes> Folder::read_whole(const std::string& name, std::uint64_t size_limit) {
    const Result<std::unique_ptr<PackFile>> file = disk_->open(name);
    if (!file) return file.error();
    if ((*file)->size() > size_limit) return Error{ErrorCode::corrupt, "damaged: it is too long", disk_->path(name)};
    Result<ByteBuffer> buffer = pack::allocate((*file)->size(), memory_);
    if (!buffer) return buffer.error();
    if (auto read = (*file)->read(0, buffer->span()); !read) return read.error();
    return std::move(*buffer).freeze();
}

Result<void> Folder::replace(const std::string& name, std::span<const std::byte> bytes) {
    const std::string temporary = new_name(FolderFile::temporary);
    const auto fill = [&]() -> Result<void> {
        const Result<std::unique_ptr<WritableFile>> file = disk_->open_to_write(temporary);
        if (!file) return file.error();
        if (auto written = (*file)->write(0, bytes); !written) return written;
        return (*file)->sync();
    };
    Result<void> outcome = fill();
    if (outcome) outcome = disk_->rename(temporary, name);
    if (!outcome) (void)disk_->remove(temporary);
    return outcome;
}

Result<State> Folder::read_state() {
    const Result<Bytes> file = read_whole(state_name, max_state_size);
    if (!file && file.error().code() == ErrorCode::not_found) return State{};
    if (!file && file.error().code() != ErrorCode::corrupt) return file.error();
    Result<State> state = file ? parse_state(*file) : file.error();
    return state ? *std::move(state) : State{.was_unreadable = true};
}

Result<void> Folder::change_state(const std::function<void(State&)>& change) {
    if (auto joined = join(); !joined) return joined;
    const Result<Storage> lock = disk_->lock(lock_name);
    if (!lock) return lock.error();
    Result<State> state = read_state();
    if (!state) return state.error();
    const std::vector<std::byte> before = write_state(*state);
    change(*state);
    const std::vector<std::byte> after = write_state(*state);
    if (after == before) return {};
    if (after.size() > max_state_size) return Error{ErrorCode::limit_exceeded, "too many groups are pinned"};

    // What the new state names must be durable before it is, and it before anything is deleted.
    if (auto synced = disk_->sync(); !synced) return synced;
    if (auto replaced = replace(state_name, after); !replaced) return replaced;
    ++state_changes_;
    return disk_->sync();
}

Result<site::ReleaseCatalog> Folder::load_catalog(const site::Digest& id) {
    Result<Bytes> file = read_whole(catalog_name(id), site::max_catalog_size);
    if (!file) return file.error();
    return site::ReleaseCatalog::parse(*std::move(file));
}

Result<void> Folder::save_catalog(const site::Digest& id, const site::ReleaseCatalog& catalog) {
    if (auto joined = join(); !joined) return joined;
    return load_catalog(id) ? Result<void>{} : replace(catalog_name(id), catalog.bytes());
}

}  // namespace larder::internal::live
