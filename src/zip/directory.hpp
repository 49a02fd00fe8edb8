#pragma once

#include "zip/entry.hpp"

#include <string_view>
#include <vector>

// The central directory, as PKWARE's APPNOTE.TXT lays it out. Nothing in it is believed yet.
namespace larder::internal::zip {

struct Record {
    enum class Kind : std::uint8_t { file, folder, link };

    std::string_view name;  ///< In the best encoding that the zip has it in, whichever that is.
    Kind kind = Kind::file;
    Entry entry;
};

struct Directory {
    Bytes bytes;               ///< What the names are views of.
    std::uint64_t offset = 0;  ///< In the file.
    std::vector<Record> records;
};

/// Takes memory in proportion to the file, whatever counts it claims. The error names no file.
Result<Directory> read_directory(const ZipFile& file);

}  // namespace larder::internal::zip
