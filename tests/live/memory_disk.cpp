#include "live/memory_disk.hpp"

#include <cstring>

namespace larder::test {
namespace {

void forbid(bool condition, const char* what) {
    if (condition) detail::abort_with(what);
}

Result<void> take_change(std::uint64_t& changes_left) {
    if (changes_left == 0) return Error{ErrorCode::io, "killed"};
    --changes_left;
    return {};
}

}  // namespace

class DiskImage::File final : public internal::live::WritableFile {
public:
    File(std::shared_ptr<DiskImage> image, std::shared_ptr<Node> node, std::shared_ptr<std::uint64_t> changes_left)
        : image_(std::move(image)), node_(std::move(node)), changes_left_(std::move(changes_left)) {}

    std::uint64_t size() const override { return size_; }

    Result<void> read(std::uint64_t offset, std::span<std::byte> into) override {
        const std::lock_guard lock{image_->mutex_};
        if (offset + into.size() > node_->bytes.size()) return Error{ErrorCode::corrupt, "truncated"};
        if (!into.empty()) std::memcpy(into.data(), node_->bytes.data() + offset, into.size());
        return {};
    }

    Bytes map() override {
        const std::lock_guard lock{image_->mutex_};
        if (!image_->can_map) return {};
        std::shared_ptr<void> mapping = node_->mapping.lock();
        if (!mapping) node_->mapping = mapping = std::make_shared<std::shared_ptr<Node>>(node_);
        return {std::as_bytes(std::span{node_->bytes}), mapping};
    }

    Result<void> write(std::uint64_t offset, std::span<const std::byte> bytes) override {
        const std::lock_guard lock{image_->mutex_};
        if (auto alive = take_change(*changes_left_); !alive) return alive;
        forbid(!node_->mapping.expired(), "a mapped file is written");
        std::string& content = node_->bytes;
        const std::uint64_t room = image_->capacity - std::min(image_->capacity, image_->size());
        const std::uint64_t furthest = std::min(room, std::uint64_t{1} << 40) + content.size();
        std::uint64_t end = std::min(offset + bytes.size(), furthest);
        if (*changes_left_ == 0) end = std::min(end, offset + bytes.size() / 2);
        if (end > offset) {
            content.resize(std::max<std::size_t>(content.size(), end));
            std::memcpy(content.data() + offset, bytes.data(), end - offset);
        }
        node_->modified = ++image_->time_;
        if (end == offset + bytes.size()) return {};
        return Error{*changes_left_ == 0 ? ErrorCode::io : ErrorCode::disk_full, "cannot write"};
    }

    Result<void> resize(std::uint64_t size) override {
        const std::lock_guard lock{image_->mutex_};
        if (auto alive = take_change(*changes_left_); !alive) return alive;
        forbid(!node_->mapping.expired(), "a mapped file is shortened");
        node_->bytes.resize(size);
        return {};
    }

    Result<void> sync() override {
        const std::lock_guard lock{image_->mutex_};
        if (auto alive = take_change(*changes_left_); !alive) return alive;
        node_->synced = node_->bytes;
        return {};
    }

private:
    std::shared_ptr<DiskImage> image_;
    std::shared_ptr<Node> node_;
    std::shared_ptr<std::uint64_t> changes_left_;
    std::uint64_t size_ = node_->bytes.size();
};

class DiskImage::View final : public internal::live::Disk {
public:
    View(std::shared_ptr<DiskImage> image, std::shared_ptr<std::uint64_t> changes_left)
        : image_(std::move(image)), changes_left_(std::move(changes_left)) {}

    std::string path(const std::string& name) const override { return "updates/" + name; }

    Result<std::vector<internal::live::DiskEntry>> list() override {
        const std::lock_guard lock{image_->mutex_};
        std::vector<internal::live::DiskEntry> entries;
        for (const auto& [name, node] : image_->names_) entries.push_back({name, node->bytes.size(), node->modified});
        return entries;
    }

    Result<std::unique_ptr<PackFile>> open(const std::string& name) override {
        const std::lock_guard lock{image_->mutex_};
        if (!find(name)) return Error{ErrorCode::not_found, "no such file", path(name)};
        return std::make_unique<File>(image_, find(name), changes_left_);
    }

    Result<std::unique_ptr<internal::live::WritableFile>> open_to_write(const std::string& name) override {
        const std::lock_guard lock{image_->mutex_};
        if (auto created = create(name); !created) return created.error();
        return std::make_unique<File>(image_, find(name), changes_left_);
    }

    Result<void> rename(const std::string& from, const std::string& to) override {
        const std::lock_guard lock{image_->mutex_};
        if (!find(from)) return Error{ErrorCode::not_found, "no such file", path(from)};
        forbid(find(to) && !find(to)->mapping.expired(), "a mapped file is renamed over");
        return change({from, to, find(from)});
    }

    Result<void> remove(const std::string& name) override {
        const std::lock_guard lock{image_->mutex_};
        if (!find(name)) return {};
        if (image_->like_windows && !find(name)->mapping.expired()) return Error{ErrorCode::io, "it is in use"};
        return change({name, {}, nullptr});
    }

    Result<void> sync() override {
        const std::lock_guard lock{image_->mutex_};
        if (auto alive = take_change(*changes_left_); !alive) return alive;
        for (const Rename& rename : std::exchange(image_->unsynced_, {})) apply(rename, image_->synced_names_);
        return {};
    }

    void touch(const std::string& name) override {
        const std::lock_guard lock{image_->mutex_};
        if (find(name)) find(name)->modified = ++image_->time_;
    }

    Result<Storage> lock(const std::string& name) override {
        const std::lock_guard lock{image_->mutex_};
        if (auto created = create(name); !created) return created.error();
        forbid(is_locked(name), "a lock is held from one step to the next");
        const auto hold = std::make_shared<int>();
        find(name)->lock = hold;
        return Storage{hold};
    }

    bool is_locked(const std::string& name) override {
        const std::lock_guard lock{image_->mutex_};
        return find(name) && !find(name)->lock.expired();
    }

    std::optional<std::uint64_t> free_space() override {
        if (!image_->tells_free_space) return std::nullopt;
        return image_->capacity - std::min(image_->capacity, image_->size());
    }

private:
    std::shared_ptr<Node> find(const std::string& name) const {
        const auto found = image_->names_.find(name);
        return found != image_->names_.end() ? found->second : nullptr;
    }

    Result<void> create(const std::string& name) {
        return find(name) ? Result<void>{} : change({{}, name, std::make_shared<Node>()});
    }

    Result<void> change(const Rename& rename) {
        if (auto alive = take_change(*changes_left_); !alive) return alive;
        apply(rename, image_->names_);
        image_->unsynced_.push_back(rename);
        return {};
    }

    std::shared_ptr<DiskImage> image_;
    std::shared_ptr<std::uint64_t> changes_left_;
};

DiskImage::Run DiskImage::start_run(std::uint64_t changes) {
    const auto changes_left = std::make_shared<std::uint64_t>(changes);
    return {std::make_shared<View>(shared_from_this(), changes_left), changes_left};
}

void DiskImage::apply(const Rename& rename, Names& names) {
    names.erase(rename.from);
    if (!rename.to.empty()) names[rename.to] = rename.node;
}

void DiskImage::cut_power(std::mt19937& random) {
    const std::lock_guard lock{mutex_};
    for (const Rename& rename : std::exchange(unsynced_, {})) {
        if (random() % 2 == 0) apply(rename, synced_names_);
    }
    for (auto& [name, node] : synced_names_) {
        constexpr std::size_t page = 4096;
        std::string bytes = node->bytes;
        for (std::size_t start = 0; start < bytes.size() && bytes != node->synced; start += page) {
            if (random() % 4 != 0) continue;
            std::string earlier = node->synced.substr(std::min(start, node->synced.size()), page);
            earlier.resize(std::min(page, bytes.size() - start));
            bytes.replace(start, earlier.size(), earlier);
        }
        node = std::make_shared<Node>(Node{bytes, bytes, node->modified, {}, {}});
    }
    names_ = synced_names_;
}

std::map<std::string, std::string> DiskImage::files() const {
    const std::lock_guard lock{mutex_};
    std::map<std::string, std::string> all;
    for (const auto& [name, node] : names_) all[name] = node->bytes;
    return all;
}

std::vector<std::string> DiskImage::names_ending(std::string_view end) const {
    const std::lock_guard lock{mutex_};
    std::vector<std::string> found;
    for (const auto& [name, node] : names_) {
        if (name.ends_with(end)) found.push_back(name);
    }
    return found;
}

std::uint64_t DiskImage::size() const {
    const std::lock_guard lock{mutex_};
    std::uint64_t total = 0;
    for (const auto& [name, node] : names_) total += node->bytes.size();
    return total;
}

void DiskImage::write(const std::string& name, std::string bytes) {
    const std::lock_guard lock{mutex_};
    std::string synced = bytes;
    synced_names_[name] = names_[name] =
        std::make_shared<Node>(Node{std::move(bytes), std::move(synced), ++time_, {}, {}});
}

void DiskImage::purge(const std::string& name) {
    const std::lock_guard lock{mutex_};
    names_.erase(name);
    unsynced_.push_back({name, {}, nullptr});
}

}  // namespace larder::test
