#include "assets/access.hpp"
#include "assets/core.hpp"

#include <larder/core/address.hpp>

#include <algorithm>

namespace larder {

using internal::assets::Found;

namespace {

/// A folder's versions are only the times of its files, and a stream follows a file that is edited.
bool was_replaced(Source& source, const std::string& address, std::uint64_t version) {
    if (version == 0 || !source.lists_everything() || source.watches_files()) return false;
    const Result<AssetInfo> now = source.find(address, {});
    return !now || now->version != version;
}

}  // namespace

Result<Bytes> Assets::read(std::string_view address, ByteRange range) const {
    Result<Found> found = core_->library().share()->locate(address);
    if (!found) return found.error();
    Result<ReadData> data = found->source->read_now(found->info.address, range);
    if (!data) return data.error().within(found->info.address);
    core_->keep_open(data->storage ? std::move(data->storage) : std::move(found->info.storage));
    return std::move(data->bytes);
}

Result<Stream> Assets::open_stream(std::string_view address) const {
    Result<Found> found = core_->library().share()->locate(address);
    if (!found) return found.error();
    AssetInfo& info = found->info;
    // Reading nothing opens the bundle, so the stream survives a rebuild that deletes its file.
    Result<ReadData> opened = found->source->read_now(info.address, {.size = 0});
    if (!opened) return opened.error().within(info.address);
    info.storage = std::make_shared<std::pair<Storage, Storage>>(std::move(info.storage), std::move(opened->storage));
    return detail::Access::stream(std::move(found->source), std::move(info));
}

bool Assets::exists(std::string_view address) const {
    const Result<std::string> normal = normalize_address(address);
    return normal && core_->library().share()->stack().find(*normal, {});
}

Result<MountedAsset> Assets::find(std::string_view address) const {
    Result<Found> found = core_->library().share()->locate(address);
    if (!found) return found.error();
    core_->keep_open(std::move(found->info.storage));
    return MountedAsset{found->mount, found->source->name(), std::move(found->info)};
}

Result<FolderListing> Assets::list_folder(std::string_view folder) const {
    const Result<std::string> start = internal::assets::as_folder(folder);
    if (!start) return start.error();
    return internal::assets::list_folder(core_->library().share()->stack(), *start);
}

Result<std::vector<std::string>> Assets::list(std::string_view glob) const {
    const Result<internal::Glob> parsed = internal::Glob::parse(glob);
    if (!parsed) return parsed.error();
    return core_->library().share()->stack().select(
        [&](const AssetInfo& info) { return parsed->matches(info.address); });
}

Result<std::size_t> Stream::read(std::span<std::byte> into) {
    // The size of a pack's chunks, so that none is decompressed twice.
    constexpr std::uint64_t block_size = std::uint64_t{256} << 10U;
    std::uint64_t position = position_;
    std::size_t filled = 0;
    while (filled < into.size() && position < size_) {
        if (position < block_start_ || position - block_start_ >= block_.size()) {
            const std::uint64_t start = position - position % block_size;
            Result<ReadData> data = source_->read_now(address_, {start, block_size});
            if (!data) return data.error().within(address_);
            if (was_replaced(*source_, address_, version_)) {
                return Error{ErrorCode::io, "was replaced while it was being streamed; open it again", address_};
            }
            if (data->bytes.size() <= position - start) {
                return Error{ErrorCode::io, "became shorter while it was being streamed", address_};
            }
            block_ = std::move(data->bytes);
            block_start_ = start;
        }
        const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(into.size() - filled, size_ - position));
        const Bytes part = block_.slice(static_cast<std::size_t>(position - block_start_), wanted);
        std::ranges::copy(part, into.subspan(filled).begin());
        filled += part.size();
        position += part.size();
    }
    position_ = position;
    return filled;
}

}  // namespace larder
