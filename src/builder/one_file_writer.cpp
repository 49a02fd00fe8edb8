#include "builder/one_file_writer.hpp"

#include "builder/pipeline.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"
#include "core/whole_file.hpp"
#include "pack/one_file.hpp"

#include <larder/pack.hpp>

#include <algorithm>

namespace larder::internal::builder {
namespace {

/// The bytes that the one file should have, read from the pack's folder.
class JoinedPack {
public:
    using TakePiece = std::function<Result<void>(std::uint64_t offset, std::span<const std::byte> piece)>;

    JoinedPack(std::string folder, std::vector<pack::Member> members, StopToken stop)
        : folder_(std::move(folder)),
          members_(std::move(members)),
          start_(pack::lay_out_one_file(members_)),
          stop_(std::move(stop)) {}

    std::uint64_t size() const { return members_.back().offset + members_.back().size; }

    /// In order, padding included.
    Result<void> for_each_piece(const TakePiece& take) const {
        if (auto taken = take(0, start_); !taken) return taken;
        std::uint64_t position = start_.size();
        std::vector<std::byte> room;
        for (const pack::Member& member : members_) {
            room.assign(static_cast<std::size_t>(member.offset - position), std::byte{});
            if (auto taken = take(position, room); !taken) return taken;
            const Result<File> file = File::open(join_path(folder_, member.name));
            if (!file) return file.error();
            for (std::uint64_t done = 0; done < member.size; done += room.size()) {
                room.resize(pack::plain_size(member.size - done, 0));
                Result<void> outcome = check_stop(stop_);
                if (outcome) outcome = file->read_at(done, room);
                if (outcome) outcome = take(member.offset + done, room);
                if (!outcome) return outcome;
            }
            position = member.offset + member.size;
        }
        return {};
    }

    bool is_in(const std::string& path) const {
        const Result<File> file = File::open(path);
        if (!file || file->size() != size()) return false;
        std::vector<std::byte> room;
        return static_cast<bool>(for_each_piece([&](std::uint64_t offset, std::span<const std::byte> piece) {
            room.resize(piece.size());
            const bool same =
                file->read_at(offset, room) && Bytes{room, nullptr}.text() == Bytes{piece, nullptr}.text();
            return same ? Result<void>{} : Error{ErrorCode::corrupt};
        }));
    }

private:
    std::string folder_;
    std::vector<pack::Member> members_;
    std::vector<std::byte> start_;
    StopToken stop_;
};

Result<void> save_joined_pack(const JoinedPack& joined, const std::string& path) {
    const std::string folder = to_utf8(to_native(path).parent_path());
    if (const auto entries = list_folder(folder)) remove_abandoned_files(folder, *entries);
    const Result<void> written = write_whole_file(path, [&](const File& file) {
        const Result<void> filled = joined.for_each_piece(
            [&](std::uint64_t offset, std::span<const std::byte> piece) { return file.write_at(offset, piece); });
        return filled ? file.sync() : filled;
    });
    return written ? sync_folder(folder) : written;
}

}  // namespace

Result<WrittenOneFile> write_one_file(const std::string& path, const OutputFolder& folder,
                                      std::span<const PackedBundle> bundles, std::span<const std::byte> catalog,
                                      std::int64_t now_ns, const StopToken& stop) {
    std::vector<pack::Member> members{{std::string{pack_catalog_name}, catalog.size()}};
    for (const PackedBundle& bundle : bundles) members.push_back({bundle.file_name(), bundle.size});
    // Bundles with like names and the same bytes are one file.
    std::ranges::sort(members, {}, &pack::Member::name);
    members.erase(std::ranges::unique(members, {}, &pack::Member::name).begin(), members.end());
    const JoinedPack joined{folder.path(), std::move(members), stop};

    const std::string target = real_path(path);
    const Result<FileStatus> status = file_status(target);
    // The catalog names each bundle's hash, so this stands for the whole file.
    const std::string state = to_hex(pack::record_at<pack::FileHeader>(catalog.data()).hash) +
                              to_hex(status ? static_cast<std::uint64_t>(stamp_of(*status)) : 0);
    if (status && (folder.read_one_file_state() == state || joined.is_in(target))) {
        if (has_settled(*status, now_ns)) folder.write_one_file_state(state);
        return WrittenOneFile{joined.size(), false};
    }
    if (auto saved = save_joined_pack(joined, target); !saved) return saved.error();
    return WrittenOneFile{joined.size(), true};
}

}  // namespace larder::internal::builder
