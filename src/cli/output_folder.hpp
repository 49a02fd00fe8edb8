#pragma once

#include "cli/console.hpp"
#include "cli/file_names.hpp"
#include "cli/protected_files.hpp"

#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace larder::internal::cli {

/// A folder that files are written into, and never out of, whatever they are called. Any thread.
///
/// A name that the system cannot hold, or that an earlier one took in any letter case, is changed, with a warning.
/// No symbolic link inside the folder is followed. A file that was there before is replaced, unless it is protected.
/// What a killed run left half written is removed from each folder that is written to.
class OutputFolder final : public inspect::FileSink {
public:
    /// `root` must exist. `keep` may be null.
    OutputFolder(std::string root, Console& console, NameRules rules = native_name_rules,
                 const ProtectedFiles* keep = nullptr);

    /// A failure goes to the console.
    void write(std::string_view name, const FillFile& fill) override;
    using FileSink::write;

    /// What has been written. Call them while no other thread is writing.
    std::size_t files() const { return files_; }
    std::uint64_t bytes() const { return bytes_; }

private:
    /// The names of the symbolic links in a folder that is known to be inside the root.
    using Links = std::unordered_set<std::string>;

    Result<void> put(const std::string& path, const FillFile& fill) const;
    Result<std::string> reserve(std::string_view name);
    std::string unclaimed(const std::string& name);
    Result<const Links*> enter(std::string_view folder);
    Result<void> refuse_link(const Links& links, std::string_view name) const;

    std::string root_;
    Console& console_;
    NameRules rules_;
    const ProtectedFiles* keep_;
    std::mutex mutex_;
    std::unordered_map<std::string, Links> folders_;
    std::unordered_map<std::string, unsigned> claims_;  ///< By folded name: how often it was asked for.
    std::size_t files_ = 0;
    std::uint64_t bytes_ = 0;
};

}  // namespace larder::internal::cli
