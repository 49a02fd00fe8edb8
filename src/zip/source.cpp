#include <larder/zip.hpp>

#include "core/allocate.hpp"
#include "core/text.hpp"
#include "zip/entry_stream.hpp"
#include "zip/index.hpp"

#include <array>
#include <cstdio>
#include <unordered_map>

namespace larder {
namespace internal::zip {
namespace {

/// One stream for each entry that is being read in parts. It lasts while a reader holds its `Storage`, and the latest
/// few last anyway, for readers that hold nothing. Any thread.
class OpenStreams {
public:
    Result<std::shared_ptr<EntryStream>> of(const std::shared_ptr<const ZipFile>& file, const Entry& entry) {
        const std::scoped_lock lock{mutex_};
        std::weak_ptr<EntryStream>& known = streams_[&entry];
        std::shared_ptr<EntryStream> stream = known.lock();
        if (!stream) {
            Result<std::shared_ptr<EntryStream>> opened = EntryStream::open(file, entry);
            if (!opened) return opened;
            known = stream = *std::move(opened);
        }
        const auto place = std::find(latest_.begin(), latest_.end() - 1, stream);
        *place = stream;
        std::rotate(latest_.begin(), place, place + 1);
        return stream;
    }

private:
    std::mutex mutex_;
    std::unordered_map<const Entry*, std::weak_ptr<EntryStream>> streams_;
    std::array<std::shared_ptr<EntryStream>, 16> latest_;
};

class ZipSource final : public Source {
public:
    ZipSource(std::string name, ZipFile file, Index index, const ZipOptions& options)
        : name_(std::move(name)),
          file_(std::make_shared<const ZipFile>(std::move(file))),
          index_(std::move(index)),
          max_read_size_(options.max_read_size),
          align_(options.align),
          memory_(options.memory) {}

    std::string name() const override { return name_; }

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        AssetInfo info;
        for (const Member& member : index_.members) {
            describe(member, info);
            visit(info);
        }
    }

    // An entry with a fault is not `not_found`, or the file of a lower mount would silently stand in for it.
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        const Member* member = index_.find(address);
        if (member == nullptr) return Error{ErrorCode::not_found};
        if (member->entry.fault != Fault::none) return blame(*member, error_for(member->entry.fault, member->entry));
        AssetInfo info;
        describe(*member, info);
        return info;
    }

    void read(const ReadRequest& request, ReadDone done) override {
        const bool wants_config = index_.config && request.address == config_address;
        const Member* member = wants_config ? &*index_.config : index_.find(request.address);
        if (member == nullptr) return done(Error{ErrorCode::not_found});
        Result<ReadData> data = read_entry(member->entry, request);
        done(data ? std::move(data) : blame(*member, data.error()));
    }

    Storage read_ahead(std::span<const std::string> addresses) override {
        ReadAhead plan;
        for (const std::string& address : addresses) {
            const Member* member = file_->mapping() ? index_.find(address) : nullptr;
            if (member == nullptr || member->entry.fault != Fault::none) continue;
            plan.add(file_->mapping(), member->entry.likely_extent());
        }
        return std::move(plan).start();
    }

    bool lists_everything() const noexcept override { return true; }

private:
    static void describe(const Member& member, AssetInfo& info) {
        const Entry& entry = member.entry;
        info.address = member.address;
        // Nobody must set memory aside for a size that is not to be believed.
        info.size = entry.fault == Fault::none ? entry.size : 0;
        info.version = (entry.size * 2 + 1) << 32U | entry.crc;
    }

    Error blame(const Member& member, const Error& error) const { return error.within(name_).within(member.address); }

    Result<ReadData> read_entry(const Entry& entry, const ReadRequest& request) {
        if (entry.fault != Fault::none) return error_for(entry.fault, entry);
        if (request.stop.stop_requested()) return Error{ErrorCode::cancelled};
        const std::uint64_t offset = std::min(request.range.offset, entry.size);
        const std::uint64_t count = std::min(request.range.size, entry.size - offset);
        const bool is_view = entry.method == stored_method && file_->in_memory();
        if (count > max_read_size_ && (!is_view || align_)) {
            return Error{ErrorCode::limit_exceeded, "reading " + format_size(count) + " at once is over the limit of " +
                                                        format_size(max_read_size_) +
                                                        "; stream it, or raise max_read_size"};
        }
        if (count == entry.size) {
            Result<Bytes> whole = read_whole(*file_, entry, memory_);
            if (whole && align_) whole = aligned(*std::move(whole));
            if (!whole) return whole.error();
            return ReadData{*std::move(whole)};
        }
        Result<std::shared_ptr<EntryStream>> stream = streams_.of(file_, entry);
        if (!stream) return stream.error();
        Result<Bytes> part = count == 0 ? Bytes{} : (*stream)->read(offset, count, memory_, request.stop);
        if (!part) return part.error();
        return ReadData{*std::move(part), *std::move(stream)};
    }

    Result<Bytes> aligned(Bytes bytes) const {
        if (reinterpret_cast<std::uintptr_t>(bytes.data()) % ByteBuffer::alignment == 0) return bytes;
        Result<ByteBuffer> copy = allocate(bytes.size(), memory_);
        if (!copy) return copy.error();
        std::ranges::copy(bytes, copy->data());
        return std::move(*copy).freeze();
    }

    std::string name_;
    std::shared_ptr<const ZipFile> file_;
    Index index_;
    std::uint64_t max_read_size_;
    bool align_;
    std::pmr::memory_resource* memory_;
    OpenStreams streams_;
};

Result<std::shared_ptr<Source>> open_source(ZipFile file, std::string name, const ZipOptions& options) {
    const auto warn = [&](const Error& of_entry) {
        const Error warning = Error{of_entry.code(), of_entry.reason(), name}.within(std::string{of_entry.address()});
        if (options.on_warning) return options.on_warning(warning);
        std::fprintf(stderr, "larder: warning: %s\n", printable(warning.message()).c_str());
    };
    Result<Index> index = make_index(file, options, warn);
    if (!index) return index.error().within(name);
    return std::make_shared<ZipSource>(std::move(name), std::move(file), *std::move(index), options);
}

}  // namespace
}  // namespace internal::zip

Result<std::shared_ptr<Source>> open_zip(const Path& file, const ZipOptions& options) {
    if (const auto status = internal::file_status(file.utf8()); status && status->kind == internal::FileKind::folder) {
        return Error{ErrorCode::wrong_format, "this is a folder, not a zip; open it with open_folder", file.utf8()};
    }
    Result<internal::zip::ZipFile> opened = internal::zip::ZipFile::open(file.utf8(), options.map);
    if (!opened) return opened.error();
    return internal::zip::open_source(*std::move(opened), file.utf8(), options);
}

Result<std::shared_ptr<Source>> open_zip_in_memory(Bytes bytes, std::string name, const ZipOptions& options) {
    return internal::zip::open_source(internal::zip::ZipFile{std::move(bytes)}, std::move(name), options);
}

}  // namespace larder
