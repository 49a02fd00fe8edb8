// The input takes the place of one file in the frozen player's folder, chosen by its magic. Its hashes are repaired.
#include "core/platform/files.hpp"
#include "live/client.hpp"
#include "live/memory_disk.hpp"
#include "pack/hash.hpp"
#include "site/test_keys.hpp"

#include <cstring>

namespace {

using namespace larder;
using namespace larder::internal;

void check(bool condition, const char* what) {
    if (!condition) detail::abort_with(what);
}

template <class Value>
void put(std::string& file, std::size_t offset, const Value& value) {
    std::memcpy(file.data() + offset, &value, sizeof value);
}

template <class Value>
Value get(const std::string& file, std::size_t offset) {
    return pack::record_at<Value>(reinterpret_cast<const std::byte*>(file.data()) + offset);
}

/// Gives how the name of the file that it stands for ends.
std::string_view repair(std::string& file) {
    constexpr std::size_t record = sizeof(live::SegmentRecord);
    if (file.size() < 32) return ".part";
    if (file.starts_with("LARDRSTA")) {
        put(file, file.size() - 8, pack::hash_text(std::string_view{file}.substr(0, file.size() - 8)));
        return ".state";
    }
    if (file.starts_with("LARDRCAT")) {
        put(file, offsetof(pack::FileHeader, size), std::uint64_t{file.size()});
        put(file, offsetof(pack::FileHeader, hash), pack::hash_text(std::string_view{file}.substr(32)));
        return ".catalog";
    }
    if (const auto count = get<std::uint64_t>(file, file.size() - 16);
        count > 0 && count <= (file.size() - 32) / record) {
        const std::size_t table = static_cast<std::size_t>(count) * record;
        put(file, file.size() - 8, pack::hash_text(std::string_view{file}.substr(file.size() - 16 - table, table)));
        return ".segment";
    }
    for (std::size_t offset = 16; offset + record <= file.size(); offset += 16) {
        const auto found = get<live::SegmentRecord>(file, offset);
        if (found.kind == live::RecordKind::chunk || found.kind == live::RecordKind::gap)
            put(file, offset, found.checked());
    }
    return ".part";
}

std::map<std::string, std::string> frozen_files() {
    std::map<std::string, std::string> files;
    for (const FolderEntry& entry : *list_folder(FOLDER1 "/updates")) {
        files[entry.name] = read_file(FOLDER1 "/updates/" + entry.name)->text();
    }
    return files;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::map<std::string, std::string> frozen = frozen_files();
    std::string input(data, data + size);
    const std::string_view end = repair(input);
    const auto disk = std::make_shared<test::DiskImage>();
    disk->can_map = size % 32 < 16;
    for (const auto& [name, bytes] : frozen) disk->write(name, bytes);
    disk->write(disk->names_ending(end).back(), input);

    LiveOptions options{.shipped = FOLDER1 "/shipped", .url = FOLDER1 "/site", .attempts = 1, .background = false};
    options.keys = {std::string{test::first_public_key}, std::string{test::second_public_key}};
    options.pack.max_read_size = 16 << 20;
    const Result<std::shared_ptr<Live>> game = live::open_live_on(options, disk->start_run().disk);
    check(static_cast<bool>(game), "the player's folder keeps the game from starting");
    const std::shared_ptr<Source> source = (*game)->source();
    source->list([&](const AssetInfo& asset) {
        if (asset.size > options.pack.max_read_size) return;
        for (const ByteRange range : {ByteRange{}, ByteRange{asset.size / 2, 3}}) {
            const std::uint64_t expected = std::min(range.size, asset.size - range.offset);
            source->read({asset.address, range}, [expected](const Result<ReadData>& read) {
                check(!read || read->bytes.size() == expected, "a read has another size than was asked");
            });
        }
    });
    (*game)->check().start();
    (*game)->remove({.globs = {"winter/loaded"}});
    (*game)->poll(Duration::forever());
    check(static_cast<bool>((*game)->revert().wait()), "revert fails");
    check(source->read_now("same.txt")->bytes.text() == "as shipped", "the shipped release is not back");
    return 0;
}
