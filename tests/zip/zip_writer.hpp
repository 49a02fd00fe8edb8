#pragma once

#include <larder/zip.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Writes zips as tools do, and as none should.
namespace larder::test {

struct ZipItem {
    std::string name{};
    std::string bytes{};
    std::uint16_t method = 8;
    std::uint16_t flags = 0;  ///< With 8, the sizes follow the data in a descriptor.
    std::uint32_t attributes = 0;
    std::string extra{};

    // What the zip says in place of the truth.
    std::optional<std::uint64_t> size{};
    std::optional<std::uint64_t> stored_size{};
    std::optional<std::uint64_t> offset{};
    std::optional<std::uint32_t> crc{};
    std::optional<std::string> stored{};
};

struct ZipShape {
    bool zip64 = false;
    std::string comment{};
};

std::string write_zip(const std::vector<ZipItem>& items, const ZipShape& shape = {});

ZipItem symbolic_link(std::string name, std::string target);

/// Info-ZIP's extra field that gives `name` again as `utf8`.
std::string unicode_name_field(const std::string& name, const std::string& utf8);

/// Text that deflates to about half, and differs everywhere.
std::string varied_text(std::size_t size, unsigned seed = 1);

/// An open zip in memory, named "mod.zip", with the warnings that opening it gave.
struct OpenZip {
    explicit OpenZip(const std::string& zip, ZipOptions options = {});
    explicit OpenZip(const std::vector<ZipItem>& items, ZipOptions options = {})
        : OpenZip(write_zip(items), std::move(options)) {}

    Source* operator->() const { return source.get(); }

    Bytes bytes;
    std::vector<std::string> warnings;
    std::shared_ptr<Source> source;
};

using Texts = std::vector<std::string>;

Texts addresses_in(Source& source);

/// The bytes, or the error's code and message.
std::string text_in(Source& source, std::string_view address, ByteRange range = {});

}  // namespace larder::test
