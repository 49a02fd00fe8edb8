#include "zip/directory.hpp"

#include <algorithm>
#include <optional>

namespace larder::internal::zip {
namespace {

constexpr std::string_view record_signature = "PK\1\2";
constexpr std::string_view end_signature = "PK\5\6";
constexpr std::string_view end64_signature = "PK\6\6";
constexpr std::string_view locator_signature = "PK\6\7";
constexpr std::size_t record_size = 46;
constexpr std::size_t end_size = 22;
constexpr std::size_t end64_size = 56;
constexpr std::size_t locator_size = 20;
constexpr std::size_t longest_comment = 0xFFFF;

/// What an end record says of the directory.
struct Ending {
    std::uint64_t position = 0;  ///< Of the end record itself.
    std::uint64_t stated_offset = 0;
    std::uint64_t size = 0;
    bool split = false;
};

struct Placement {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t shift = 0;  ///< The length of what was put in front of the zip, such as a program.
};

/// Empty unless `size` bytes that start with `signature` lie at `offset`.
Bytes block_at(const ZipFile& file, std::uint64_t offset, std::size_t size, std::string_view signature) {
    Result<Bytes> bytes = file.read(offset, size);
    return bytes && bytes->text().starts_with(signature) ? *std::move(bytes) : Bytes{};
}

std::optional<Ending> zip64_ending(const ZipFile& file, std::uint64_t end_position) {
    if (end_position < locator_size + end64_size) return {};
    const Bytes locator = block_at(file, end_position - locator_size, locator_size, locator_signature);
    if (locator.empty()) return {};
    // The stated place is wrong if something was put in front.
    for (const std::uint64_t position :
         {number_at<std::uint64_t>(locator.text(), 8), end_position - locator_size - end64_size}) {
        const Bytes end = block_at(file, position, end64_size, end64_signature);
        if (end.empty()) continue;
        return Ending{position, number_at<std::uint64_t>(end.text(), 48), number_at<std::uint64_t>(end.text(), 40),
                      number_at<std::uint32_t>(end.text(), 16) != 0};
    }
    return {};
}

std::optional<Placement> place_directory(const ZipFile& file, const Ending& ending) {
    if (ending.size > ending.position || ending.stated_offset > ending.position - ending.size) return {};
    if (ending.size == 0) return ending.position == 0 ? std::optional{Placement{}} : std::nullopt;
    for (const std::uint64_t offset : {ending.position - ending.size, ending.stated_offset}) {
        if (block_at(file, offset, record_size, record_signature).empty()) continue;
        return Placement{offset, ending.size, offset - ending.stated_offset};
    }
    return {};
}

/// Whether this is a zip that another one stores, which shows when the outer one was cut short.
bool is_nested(const ZipFile& file, const Placement& placement, std::string_view after_its_end) {
    return placement.shift > 0 && !after_its_end.empty() &&
           !block_at(file, 0, local_header_size, local_header_signature).empty();
}

Error split_archive() {
    return {ErrorCode::unsupported, "this is one part of a split zip; join the parts into one file"};
}

Error why_no_directory(const ZipFile& file) {
    const Result<Bytes> read = file.read(0, std::min<std::uint64_t>(file.size(), 8));
    if (!read) return read.error();
    const std::string_view start = read->text();
    if (start.starts_with("PK\7\x08")) return split_archive();
    if (start.starts_with(local_header_signature)) {
        return {ErrorCode::corrupt, "the zip's directory is missing or damaged; the file may have been cut short"};
    }
    const char* other = start.starts_with("7z\xBC\xAF") ? "7z"
                        : start.starts_with("Rar!")     ? "RAR"
                        : start.starts_with("\x1F\x8B") ? "gzip"
                                                        : nullptr;
    if (other == nullptr) return {ErrorCode::wrong_format, "not a zip file"};
    return {ErrorCode::wrong_format, std::string{"this is a "} + other + " file, not a zip; unpack it and zip that"};
}

Result<Placement> find_directory(const ZipFile& file) {
    const std::uint64_t tail_size = std::min<std::uint64_t>(file.size(), end_size + longest_comment);
    const std::uint64_t tail_offset = file.size() - tail_size;
    const Result<Bytes> read = file.read(tail_offset, tail_size);
    if (!read) return read.error();
    const std::string_view tail = read->text();
    // The comment may hold the signature too, so each is tried, from the last.
    for (std::size_t at = tail.size(); at > 0 && (at = tail.rfind(end_signature, at - 1)) != std::string_view::npos;) {
        if (tail.size() - at < end_size) continue;
        const Ending plain{tail_offset + at, number_at<std::uint32_t>(tail, at + 16),
                           number_at<std::uint32_t>(tail, at + 12), number_at<std::uint16_t>(tail, at + 4) != 0};
        const Ending ending = zip64_ending(file, plain.position).value_or(plain);
        const std::optional<Placement> placement = place_directory(file, ending);
        if (!placement || is_nested(file, *placement, tail.substr(at + end_size))) continue;
        return ending.split ? Result<Placement>{split_archive()} : *placement;
    }
    return why_no_directory(file);
}

/// Holds a number for each of these three that did not fit, in this order.
void read_zip64_field(std::string_view field, Entry& entry) {
    for (std::uint64_t* number : {&entry.size, &entry.stored_size, &entry.header_offset}) {
        if (*number != 0xFFFFFFFF || field.size() < 8) continue;
        *number = number_at<std::uint64_t>(field, 0);
        field.remove_prefix(8);
    }
}

/// Info-ZIP's copy of the name in UTF-8. Its CRC shows whether another tool has renamed the entry since.
void read_unicode_name_field(std::string_view field, Record& record) {
    if (field.size() <= 5 || field[0] != 1) return;
    if (number_at<std::uint32_t>(field, 1) == crc_of(std::as_bytes(std::span{record.name}))) {
        record.name = field.substr(5);
    }
}

void read_extra_fields(std::string_view fields, Record& record) {
    while (fields.size() >= 4) {
        const auto id = number_at<std::uint16_t>(fields, 0);
        const std::string_view field = fields.substr(4, number_at<std::uint16_t>(fields, 2));
        if (id == 0x0001) read_zip64_field(field, record.entry);
        if (id == 0x7075) read_unicode_name_field(field, record);
        fields.remove_prefix(4 + field.size());
    }
}

Record::Kind kind_of(std::string_view record) {
    const auto system = number_at<std::uint8_t>(record, 5);
    const auto attributes = number_at<std::uint32_t>(record, 38);
    const bool has_unix_mode = system == 3 || system == 19;
    const std::uint32_t unix_type = has_unix_mode ? attributes >> 28U : 0;
    if (unix_type == 0xA) return Record::Kind::link;
    const bool marked_as_folder = unix_type == 0x4 || (attributes & 0x10U) != 0;
    return marked_as_folder && number_at<std::uint32_t>(record, 24) == 0 ? Record::Kind::folder : Record::Kind::file;
}

/// Takes one record off the front of `rest`.
std::optional<Record> take_record(std::string_view& rest) {
    if (rest.size() < record_size || !rest.starts_with(record_signature)) return {};
    const std::size_t name_size = number_at<std::uint16_t>(rest, 28);
    const std::size_t extra_size = number_at<std::uint16_t>(rest, 30);
    const std::size_t whole_size = record_size + name_size + extra_size + number_at<std::uint16_t>(rest, 32);
    if (rest.size() < whole_size) return {};
    const bool encrypted = (number_at<std::uint16_t>(rest, 8) & 1U) != 0;
    Record record{rest.substr(record_size, name_size),
                  kind_of(rest),
                  {.header_offset = number_at<std::uint32_t>(rest, 42),
                   .stored_size = number_at<std::uint32_t>(rest, 20),
                   .size = number_at<std::uint32_t>(rest, 24),
                   .crc = number_at<std::uint32_t>(rest, 16),
                   .method = number_at<std::uint16_t>(rest, 10),
                   .fault = encrypted ? Fault::encrypted : Fault::none}};
    read_extra_fields(rest.substr(record_size + name_size, extra_size), record);
    rest.remove_prefix(whole_size);
    return record;
}

}  // namespace

Result<Directory> read_directory(const ZipFile& file) {
    const Result<Placement> placement = find_directory(file);
    if (!placement) return placement.error();
    Result<Bytes> bytes = file.read(placement->offset, placement->size);
    if (!bytes) return bytes.error();
    Directory directory{*std::move(bytes), placement->offset, {}};
    // The stated count is not used, since tools without zip64 let it wrap at 65,536.
    constexpr std::string_view digital_signature = "PK\5\5";
    for (std::string_view rest = directory.bytes.text(); !rest.empty() && !rest.starts_with(digital_signature);) {
        std::optional<Record> record = take_record(rest);
        if (!record) {
            return Error{ErrorCode::corrupt,
                         "the zip's directory is damaged at entry " + std::to_string(directory.records.size() + 1)};
        }
        record->entry.header_offset = std::min(record->entry.header_offset, file.size()) + placement->shift;
        directory.records.push_back(*record);
    }
    return directory;
}

}  // namespace larder::internal::zip
