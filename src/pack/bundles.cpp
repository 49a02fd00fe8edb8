#include "pack/bundles.hpp"

#include "core/platform/files.hpp"
#include "pack/files.hpp"

#include <algorithm>

namespace larder::internal::pack {

/// The files of the unmapped bundles that were read last. A reader holds its file, so closing here never cuts it off.
class OpenFiles {
public:
    explicit OpenFiles(PackOptions options) : options_(std::move(options)) {}

    const PackOptions& options() const { return options_; }

    std::shared_ptr<PackFile> find(const OpenBundle* bundle) {
        const std::lock_guard lock{mutex_};
        const auto found = std::ranges::find(newest_first_, bundle, &Entry::bundle);
        if (found == newest_first_.end()) return nullptr;
        std::rotate(newest_first_.begin(), found, found + 1);
        return newest_first_.front().file;
    }

    /// Keeps `file` in place of any that the bundle had, or none if it is null.
    void replace(const OpenBundle* bundle, std::shared_ptr<PackFile> file) {
        std::shared_ptr<PackFile> closed_after_unlocking;
        const std::lock_guard lock{mutex_};
        const auto close = [&](auto entry) {
            closed_after_unlocking = std::move(entry->file);
            newest_first_.erase(entry);
        };
        const auto found = std::ranges::find(newest_first_, bundle, &Entry::bundle);
        if (found != newest_first_.end()) close(found);
        if (file) newest_first_.insert(newest_first_.begin(), {bundle, std::move(file)});
        if (newest_first_.size() > options_.max_open_files) close(newest_first_.end() - 1);
    }

private:
    struct Entry {
        const OpenBundle* bundle;
        std::shared_ptr<PackFile> file;
    };

    const PackOptions options_;
    std::mutex mutex_;
    std::vector<Entry> newest_first_;
};

OpenBundle::~OpenBundle() {
    if (mapping_ && mapping_->empty()) files_->replace(this, nullptr);
}

Result<void> OpenBundle::open() {
    Result<std::unique_ptr<PackFile>> file = open_checked();
    if (!file) return file.error();
    mapping_.emplace((*file)->map(), files_->options().memory);
    size_ = mapping_->empty() ? (*file)->size() : mapping_->bytes().size();
    if (mapping_->empty()) files_->replace(this, *std::move(file));
    return {};
}

Result<std::unique_ptr<PackFile>> OpenBundle::open_checked() const {
    Result<std::unique_ptr<PackFile>> file = open_file(path_, files_->options());
    if (!file && file.error().code() == ErrorCode::not_found) {
        return Error{ErrorCode::missing_bundle,
                     "the bundle is missing; if the pack was rebuilt since it was opened, open it again"};
    }
    if (!file) return file;
    const Result<FileHeader> header = read_header(**file, bundle_magic);
    if (!header) return header.error();
    if (header->hash != record_.hash || header->size != record_.size) {
        return Error{ErrorCode::corrupt, "damaged, or from another pack: its header does not match the catalog"};
    }
    return file;
}

Result<void> OpenBundle::check_range(std::uint64_t offset, std::uint64_t size) const {
    if (offset <= size_ && size <= size_ - offset) return {};
    if (size_ < record_.size) return check_size();
    return Error{ErrorCode::corrupt, "damaged: the catalog names bytes past its end"};
}

Result<std::span<const std::byte>> OpenBundle::fetch(std::uint64_t offset, std::size_t size, std::byte* room) const {
    if (!mapping_->empty()) return mapping_->bytes().subspan(static_cast<std::size_t>(offset), size);
    std::shared_ptr<PackFile> file = files_->find(this);
    if (!file) {
        Result<std::unique_ptr<PackFile>> reopened = open_checked();
        if (!reopened) return reopened.error();
        file = *std::move(reopened);
        if (file->size() < offset + size) return check_file_size(file->size(), offset + size).error();
        files_->replace(this, file);
    }
    if (auto read = file->read(offset, {room, size}); !read) {
        // The descriptor may belong to a disk that was unplugged, so the next read opens the file again.
        files_->replace(this, nullptr);
        const bool gone = read.error().code() == ErrorCode::not_found;
        return gone ? Error{ErrorCode::missing_bundle, read.error().reason()} : read.error();
    }
    return std::span<const std::byte>{room, size};
}

BundleSet::BundleSet(std::string folder, const Catalog& catalog, PackOptions options)
    : folder_(std::move(folder)),
      catalog_(catalog),
      memory_(options.memory != nullptr ? options.memory : std::pmr::get_default_resource()),
      files_(std::make_shared<OpenFiles>(std::move(options))),
      slots_(catalog.bundles().size(), memory_) {}

Result<std::shared_ptr<const OpenBundle>> BundleSet::open(std::uint32_t bundle) {
    Slot& slot = slots_[bundle];
    const std::lock_guard lock{slot.mutex};
    if (auto held = slot.bundle.lock()) return held;
    Result<std::shared_ptr<const OpenBundle>> fresh = open_again(bundle, nullptr);
    const std::lock_guard status_lock{status_mutex_};
    if (fresh) slot.bundle = *fresh;
    return fresh;
}

Result<std::shared_ptr<const OpenBundle>> BundleSet::open_again(std::uint32_t bundle, const Storage& original) const {
    const BundleRecord record = catalog_.bundles()[bundle];
    auto fresh = std::allocate_shared<OpenBundle>(std::pmr::polymorphic_allocator<>{memory_},
                                                  join_path(folder_, catalog_.file(record)), record, files_, original);
    const Result<void> opened = fresh->open();
    if (opened) return fresh;
    if (opened.error().code() == ErrorCode::missing_bundle && catalog_.is_on_demand(bundle)) {
        return Error{ErrorCode::missing_bundle,
                     "this pack was shipped without its on-demand bundle \"" + std::string{catalog_.name(record)} +
                         "\"; download it through open_live, or use the whole pack",
                     fresh->path()};
    }
    return opened.error().within(fresh->path());
}

bool BundleSet::is_open(std::uint32_t bundle) {
    const std::lock_guard lock{status_mutex_};
    return !slots_[bundle].bundle.expired();
}

}  // namespace larder::internal::pack
