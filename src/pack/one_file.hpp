#pragma once

#include "pack/format.hpp"

#include <larder/pack/file.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::pack {

/// One of the files that the pack would have as a folder.
struct Member {
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t offset = 0;
};

/// Sorts `members` and sets their offsets. Gives the header and the directory, with which the file starts.
std::vector<std::byte> lay_out_one_file(std::vector<Member>& members);

/// A one-file pack whose directory has been checked. Any thread. Errors name no file.
class OneFile {
public:
    /// Keeps the file's mapping if it has one, and otherwise the file.
    static Result<OneFile> open(std::unique_ptr<PackFile> file);
    static Result<OneFile> open(Bytes file);

    /// The member may outlive this. Fails with `not_found`.
    Result<std::unique_ptr<PackFile>> open_member(std::string_view name) const;

    /// Checks the bytes that belong to neither the directory nor a member.
    Result<void> check_padding() const;

private:
    OneFile() = default;

    Result<void> read_directory();

    std::shared_ptr<PackFile> file_;
    std::uint64_t directory_end_ = 0;
    std::vector<Member> members_;  ///< Sorted by name, and so by offset.
    bool in_memory_ = false;
};

}  // namespace larder::internal::pack
