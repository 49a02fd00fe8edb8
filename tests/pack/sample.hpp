#pragma once

#include "support/files.hpp"
#include "support/results.hpp"

#include <larder/builder.hpp>
#include <larder/pack.hpp>

#include <map>
#include <string>

// Content for the pack and builder tests.
namespace larder::test {

/// Bytes by address, or by file name.
using Files = std::map<std::string, std::string>;

/// Bytes that do not compress. These and `prose` are the same on every system.
std::string noise(std::size_t size, unsigned seed = 1);
/// Bytes that compress to less than half.
std::string prose(std::size_t size, unsigned seed = 1);

/// Scans "*.refs": each line is "need PATH" or "link PATH".
Scanner refs_scanner();

/// The whole asset, or "error: " and the message.
std::string read_text(Source& source, std::string_view address, ByteRange range = {});

/// The files at the top of `folder`.
Files files_in(const std::string& folder);

/// A content folder, and a place for its pack.
struct Project {
    explicit Project(const Files& files = {});

    void write(const std::string& address, std::string_view bytes) const { root.write("content/" + address, bytes); }
    /// Scans with `refs_scanner` unless `options` has scanners, and adds to `warnings` unless it takes them itself.
    BuildOptions complete(BuildOptions options);
    Result<BuildReport> build(BuildOptions options = {});
    std::shared_ptr<Source> open(const PackOptions& options = {}) const { return *open_pack(output, options); }

    TempFolder root;
    std::string content = root / "content";
    std::string output = root / "pack";
    std::vector<std::string> warnings;
};

/// Whether the pack in `folder` verifies, and holds exactly `files`, of which a "larder.toml" is no asset.
::testing::AssertionResult pack_holds(const std::string& folder, Files files);

}  // namespace larder::test
