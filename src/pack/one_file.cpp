#include "pack/one_file.hpp"

#include "pack/files.hpp"
#include "pack/hash.hpp"

#include <algorithm>

namespace larder::internal::pack {
namespace {

/// Follows the header. The members' records come next, and then their names.
struct DirectoryHead {
    std::uint32_t members = 0;
    std::uint32_t names_size = 0;
};

struct MemberRecord {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t name_size = 0;
};

constexpr std::size_t first_member_record = sizeof(FileHeader) + sizeof(DirectoryHead);

Error damaged_directory(const char* fault) {
    return {ErrorCode::corrupt, std::string{"damaged: its directory "} + fault};
}

class FileInMemory final : public PackFile {
public:
    explicit FileInMemory(Bytes bytes) : bytes_(std::move(bytes)) {}

    std::uint64_t size() const override { return bytes_.size(); }
    Result<void> read(std::uint64_t offset, std::span<std::byte> into) override {
        std::ranges::copy(bytes_.slice(static_cast<std::size_t>(offset), into.size()), into.begin());
        return {};
    }
    Bytes map() override { return bytes_; }

private:
    Bytes bytes_;
};

class FileRange final : public PackFile {
public:
    FileRange(std::shared_ptr<PackFile> whole, const Member& member)
        : whole_(std::move(whole)), offset_(member.offset), size_(member.size) {}

    std::uint64_t size() const override { return size_; }
    Result<void> read(std::uint64_t offset, std::span<std::byte> into) override {
        return whole_->read(offset_ + offset, into);
    }

private:
    std::shared_ptr<PackFile> whole_;
    std::uint64_t offset_;
    std::uint64_t size_;
};

}  // namespace

std::vector<std::byte> lay_out_one_file(std::vector<Member>& members) {
    std::ranges::sort(members, {}, &Member::name);
    std::string names;
    for (const Member& member : members) names += member.name;
    std::vector<std::byte> start(first_member_record + members.size() * sizeof(MemberRecord) + names.size());
    std::byte* next = start.data() + sizeof(FileHeader);
    const auto append = [&next](std::span<const std::byte> bytes) { next = std::ranges::copy(bytes, next).out; };

    append(
        bytes_of(DirectoryHead{static_cast<std::uint32_t>(members.size()), static_cast<std::uint32_t>(names.size())}));
    std::uint64_t end = start.size();
    for (Member& member : members) {
        member.offset = (end + stored_alignment - 1) / stored_alignment * stored_alignment;
        end = member.offset + member.size;
        append(bytes_of(MemberRecord{member.offset, member.size, member.name.size()}));
    }
    append(std::as_bytes(std::span{names}));
    const std::uint64_t hash = hash_bytes(std::span{start}.subspan(sizeof(FileHeader)));
    std::ranges::copy(bytes_of(FileHeader{.magic = one_file_magic, .size = end, .hash = hash}), start.data());
    return start;
}

Result<OneFile> OneFile::open(std::unique_ptr<PackFile> file) {
    if (Bytes mapping = file->map(); !mapping.empty()) return open(std::move(mapping));
    OneFile opened;
    opened.file_ = std::move(file);
    if (auto read = opened.read_directory(); !read) return read.error();
    return opened;
}

Result<OneFile> OneFile::open(Bytes file) {
    OneFile opened;
    opened.file_ = std::make_shared<FileInMemory>(std::move(file));
    opened.in_memory_ = true;
    if (auto read = opened.read_directory(); !read) return read.error();
    return opened;
}

Result<void> OneFile::read_directory() {
    const Result<FileHeader> header = read_header(*file_, one_file_magic);
    if (!header) return header.error();
    if (auto sized = check_file_size(file_->size(), header->size); !sized) return sized;
    if (header->size < first_member_record) return damaged_directory("does not fit");
    DirectoryHead head;
    if (auto read = file_->read(sizeof(FileHeader), std::as_writable_bytes(std::span{&head, 1})); !read) return read;
    directory_end_ = first_member_record + std::uint64_t{head.members} * sizeof(MemberRecord) + head.names_size;
    if (directory_end_ > header->size) return damaged_directory("does not fit");
    Result<ByteBuffer> buffer = allocate(directory_end_ - sizeof(FileHeader), nullptr);
    if (!buffer) return buffer.error();
    if (auto read = file_->read(sizeof(FileHeader), buffer->span()); !read) return read;
    const Bytes directory = std::move(*buffer).freeze();
    if (hash_bytes(directory) != header->hash) return damaged_directory("does not match its hash");

    std::string_view names = directory.text().substr(directory.size() - head.names_size);
    std::uint64_t end = directory_end_;
    for (std::size_t index = 0; index < head.members; ++index) {
        const auto record = record_at<MemberRecord>(directory.data() + sizeof head + index * sizeof(MemberRecord));
        if (record.name_size > names.size() || record.offset < end || record.offset > header->size ||
            record.size > header->size - record.offset) {
            return damaged_directory("is out of bounds");
        }
        const std::string_view name = names.substr(0, static_cast<std::size_t>(record.name_size));
        if (index > 0 && name <= members_.back().name) return damaged_directory("is out of order");
        members_.push_back({std::string{name}, record.size, record.offset});
        names.remove_prefix(name.size());
        end = record.offset + record.size;
    }
    if (end != header->size) return damaged_directory("ends before the file does");
    return {};
}

Result<std::unique_ptr<PackFile>> OneFile::open_member(std::string_view name) const {
    const auto member = std::ranges::lower_bound(members_, name, std::less<>{}, &Member::name);
    if (member == members_.end() || member->name != name) return Error{ErrorCode::not_found, "no such file"};
    if (!in_memory_) return std::make_unique<FileRange>(file_, *member);
    return std::make_unique<FileInMemory>(
        file_->map().slice(static_cast<std::size_t>(member->offset), static_cast<std::size_t>(member->size)));
}

Result<void> OneFile::check_padding() const {
    std::vector<std::byte> room;
    std::uint64_t position = directory_end_;
    for (const Member& member : members_) {
        for (; position < member.offset; position += room.size()) {
            room.resize(plain_size(member.offset - position, 0));
            if (auto read = file_->read(position, room); !read) return read;
            if (std::ranges::any_of(room, [](std::byte byte) { return byte != std::byte{}; })) {
                return Error{ErrorCode::corrupt, "damaged between its files"};
            }
        }
        position += member.size;
    }
    return {};
}

}  // namespace larder::internal::pack
