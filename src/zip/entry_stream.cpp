#include "zip/entry_stream.hpp"

#include "core/allocate.hpp"

#include <algorithm>

namespace larder::internal::zip {
namespace {

constexpr std::uint64_t least_spacing = std::uint64_t{1} << 20U;
constexpr std::uint64_t most_checkpoints = 1024;
constexpr std::size_t most_idle_inflaters = 4;
constexpr std::uint64_t skipped_piece_size = std::uint64_t{128} << 10U;

}  // namespace

Result<std::shared_ptr<EntryStream>> EntryStream::open(std::shared_ptr<const ZipFile> file, const Entry& entry) {
    const Result<std::uint64_t> data = find_data(*file, entry);
    if (!data) return data.error();
    if (entry.method == stored_method) return std::make_shared<StoredStream>(std::move(file), entry, *data);
    return std::make_shared<DeflatedStream>(std::move(file), entry, *data);
}

Result<Bytes> StoredStream::read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory,
                                 const StopToken& /*stop*/) {
    Result<Bytes> bytes = file_->read(data_ + offset, count, memory);
    if (!bytes) return bytes;
    const std::scoped_lock lock{mutex_};
    if (offset <= covered_ && covered_ < offset + count) {
        crc_ = crc_of(bytes->slice(static_cast<std::size_t>(covered_ - offset)), crc_);
        covered_ = offset + count;
    }
    if (covered_ == entry_.size && crc_ != entry_.crc) return error_for(Damage::wrong_crc, entry_);
    return bytes;
}

DeflatedStream::DeflatedStream(std::shared_ptr<const ZipFile> file, const Entry& entry, std::uint64_t data)
    : file_(std::move(file)),
      entry_(entry),
      data_(data),
      spacing_((entry.size / most_checkpoints / least_spacing + 1) * least_spacing) {}

Result<Bytes> DeflatedStream::read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory,
                                   const StopToken& stop) {
    Result<ByteBuffer> buffer = allocate(count, memory);
    if (!buffer) return buffer.error();
    Result<Inflater> inflater = take_nearest(offset);
    if (!inflater) return inflater.error();
    Result<void> outcome = skip_to(*inflater, offset, stop);
    if (outcome) outcome = fill(*inflater, buffer->span(), stop);
    if (outcome || outcome.error().code() == ErrorCode::cancelled) put_back(*std::move(inflater));
    if (!outcome) return outcome.error();
    return std::move(*buffer).freeze();
}

std::size_t DeflatedStream::inflaters_kept() const {
    const std::scoped_lock lock{mutex_};
    return idle_.size() + checkpoints_.size();
}

Result<Inflater> DeflatedStream::take_nearest(std::uint64_t offset) {
    const std::scoped_lock lock{mutex_};
    const auto beyond = checkpoints_.upper_bound(offset);
    const Inflater* checkpoint = beyond == checkpoints_.begin() ? nullptr : &std::prev(beyond)->second;
    auto nearest = idle_.end();
    std::uint64_t reached = checkpoint != nullptr ? checkpoint->position() : 0;
    for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
        if (idle->position() > offset || idle->position() < reached) continue;
        nearest = idle;
        reached = idle->position();
    }
    if (nearest != idle_.end()) {
        Inflater taken = std::move(*nearest);
        idle_.erase(nearest);
        return taken;
    }
    if (checkpoint != nullptr) return checkpoint->copy();
    went_back_ = std::exchange(started_, true);
    return Inflater::start(*file_, entry_, data_);
}

Result<void> DeflatedStream::skip_to(Inflater& inflater, std::uint64_t offset, const StopToken& stop) {
    const auto next_piece = [&] {
        return static_cast<std::size_t>(std::min(skipped_piece_size, offset - inflater.position()));
    };
    std::vector<std::byte> skipped(next_piece());
    while (inflater.position() < offset) {
        if (auto filled = fill(inflater, std::span{skipped}.first(next_piece()), stop); !filled) return filled;
    }
    return {};
}

Result<void> DeflatedStream::fill(Inflater& inflater, std::span<std::byte> into, const StopToken& stop) {
    while (!into.empty()) {
        if (stop.stop_requested()) return Error{ErrorCode::cancelled};
        const std::uint64_t to_checkpoint = spacing_ - inflater.position() % spacing_;
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), to_checkpoint));
        if (auto filled = inflater.read(into.first(count)); !filled) return filled;
        inflated_ += count;
        if (count == to_checkpoint) keep_checkpoint(inflater);
        into = into.subspan(count);
    }
    return {};
}

void DeflatedStream::keep_checkpoint(const Inflater& inflater) {
    const std::scoped_lock lock{mutex_};
    if (!went_back_ || checkpoints_.contains(inflater.position())) return;
    if (Result<Inflater> copy = inflater.copy()) checkpoints_.emplace(inflater.position(), *std::move(copy));
}

void DeflatedStream::put_back(Inflater inflater) {
    if (inflater.position() == entry_.size) return;
    const std::scoped_lock lock{mutex_};
    if (idle_.size() == most_idle_inflaters) idle_.erase(idle_.begin());
    idle_.push_back(std::move(inflater));
}

}  // namespace larder::internal::zip
