#include "live/segment.hpp"

#include "pack/decoder.hpp"

namespace larder::internal::live {

void SegmentFiles::keep_open(std::shared_ptr<PackFile> file) {
    const std::lock_guard lock{mutex_};
    open_.push_back(std::move(file));
    if (open_.size() > max_open_files_) open_.pop_front();
}

void SegmentFiles::close_all() {
    const std::lock_guard lock{mutex_};
    open_.clear();
}

Segment::Segment(SegmentFiles& files, std::string name, const std::shared_ptr<PackFile>& part)
    : files_(files), sealed_(part == nullptr), last_use_(files.tick()), name_(std::move(name)), file_(part) {}

std::string Segment::name() const {
    const std::lock_guard lock{mutex_};
    return name_;
}

void Segment::seal_as(std::string name) {
    const std::lock_guard lock{mutex_};
    name_ = std::move(name);
    file_.reset();
    use_as_part_ = std::exchange(use_, {});
    sealed_ = true;
}

Result<Segment::Use> Segment::open() {
    last_use_ = files_.tick();
    const std::lock_guard lock{mutex_};
    if (Use use = use_.lock()) return use;
    Bytes mapping;
    if (file_.expired()) {
        Result<std::unique_ptr<PackFile>> opened = files_.disk().open(name_);
        if (!opened) return opened.error();
        mapping = (*opened)->map();
        if (mapping.empty()) {
            const std::shared_ptr<PackFile> file = *std::move(opened);
            files_.keep_open(file);
            file_ = file;
        }
        // The next run of the game orders its evictions by this.
        if (!std::exchange(touched_, true)) files_.disk().touch(name_);
    }
    Use use = std::make_shared<const MappedFile>(std::move(mapping));
    use_ = use;
    return use;
}

bool Segment::is_open() const {
    const std::lock_guard lock{mutex_};
    return !use_.expired() || !use_as_part_.expired();
}

Result<std::shared_ptr<PackFile>> Segment::file() {
    const std::lock_guard lock{mutex_};
    if (std::shared_ptr<PackFile> file = file_.lock()) return file;
    Result<std::shared_ptr<PackFile>> opened = files_.disk().open(name_);
    if (!opened) return opened;
    files_.keep_open(*opened);
    file_ = *opened;
    return opened;
}

Result<std::span<const std::byte>> Segment::fetch(const Use& use, const pack::ChunkRecord& chunk, std::byte* room) {
    const auto truncated = [] { return Error{ErrorCode::corrupt, "truncated"}; };
    std::span<const std::byte> stored{room, use->empty() ? chunk.stored_size : 0};
    if (!use->empty()) {
        if (chunk.offset + chunk.stored_size > use->bytes().size()) return truncated();
        stored = {use->bytes().data() + chunk.offset, chunk.stored_size};
    } else {
        const Result<std::shared_ptr<PackFile>> opened = file();
        if (!opened) return opened.error();
        if (auto read = (*opened)->read(chunk.offset, {room, chunk.stored_size}); !read) return read.error();
    }
    if (auto intact = pack::check_chunk(chunk, stored); !intact) return intact.error();
    return stored;
}

}  // namespace larder::internal::live
