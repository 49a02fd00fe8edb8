#include "cli/output_folder.hpp"

#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "inspect/reading.hpp"

#include <algorithm>

namespace larder::internal::cli {

OutputFolder::OutputFolder(std::string root, Console& console, NameRules rules, const ProtectedFiles* keep)
    : root_(std::move(root)), console_(console), rules_(rules), keep_(keep) {}

void OutputFolder::write(std::string_view name, const FillFile& fill) {
    const Result<std::string> path = reserve(name);
    if (!console_.check(path) || !console_.check(put(*path, fill))) return;
    const Result<FileStatus> status = file_status(*path);
    if (!console_.check(status)) return;
    const std::lock_guard lock{mutex_};
    ++files_;
    bytes_ += status->size;
}

/// A protected file that already has the right bytes is no failure.
Result<void> OutputFolder::put(const std::string& path, const FillFile& fill) const {
    const Result<void> replaceable = keep_ != nullptr ? keep_->check(path) : Result<void>{};
    bool already_right = false;
    const Result<void> written = write_whole_file(path, [&](const File& file) {
        Result<void> filled = fill(file);
        if (!filled || replaceable) return filled;
        already_right = inspect::same_file_contents(file.path(), path);
        return Result<void>{replaceable};
    });
    return already_right ? Result<void>{} : written;
}

Result<std::string> OutputFolder::reserve(std::string_view name) {
    const std::string safe = safe_file_name(name, rules_);
    const std::lock_guard lock{mutex_};
    const Result<const Links*> links = enter(folder_of(safe));
    if (!links) return links.error().within(std::string{name});
    const std::string chosen = unclaimed(safe);
    if (auto allowed = refuse_link(**links, chosen); !allowed) return allowed.error().within(std::string{name});
    if (chosen != name) {
        const char* why = chosen == safe ? "not a possible file name here" : "another file has this name";
        console_.warn(
            {ErrorCode::invalid_address, fmt::format(R"({}; written as "{}")", why, chosen), std::string{name}});
    }
    return join_path(root_, chosen);
}

std::string OutputFolder::unclaimed(const std::string& name) {
    unsigned& claims = claims_[folded_name(name)];
    if (++claims == 1) return name;
    while (!claims_.try_emplace(folded_name(numbered_file_name(name, claims)), 1).second) ++claims;
    return numbered_file_name(name, claims);
}

/// Makes sure that `folder` and each of its parents is a real folder, from the root down.
Result<const OutputFolder::Links*> OutputFolder::enter(std::string_view folder) {
    std::vector<std::string_view> unknown;
    const Links* links = nullptr;
    for (;; folder = folder_of(folder)) {
        if (const auto known = folders_.find(std::string{folder}); known != folders_.end()) {
            links = &known->second;
            break;
        }
        unknown.push_back(folder);
        if (folder.empty()) break;
    }
    for (; !unknown.empty(); unknown.pop_back()) {
        const std::string name{unknown.back()};
        const std::string path = join_path(root_, name);
        Result<void> made = links != nullptr ? refuse_link(*links, name) : Result<void>{};
        if (made) made = create_folders(path);
        if (!made) return made.error();
        const Result<std::vector<FolderEntry>> entries = list_folder(path);
        if (!entries) return entries.error();
        remove_abandoned_files(path, *entries);
        Links& found = folders_[name];
        for (const FolderEntry& entry : *entries) {
            if (entry.status.kind == FileKind::symlink) found.insert(folded_name(entry.name));
        }
        claims_.try_emplace(folded_name(name), 1);
        links = &found;
    }
    return links;
}

/// A file system may know a link by another letter case or Unicode form, and Windows by a short name with a `~`.
Result<void> OutputFolder::refuse_link(const Links& links, std::string_view name) const {
    if (links.empty()) return {};
    const std::string_view last = file_name_of(name);
    const bool may_be_short = rules_ == NameRules::windows && last.find('~') != std::string_view::npos;
    if (!may_be_short && !links.contains(folded_name(last))) return {};
    return Error{ErrorCode::io, "this name may lead to a symbolic link, which is not followed", join_path(root_, name)};
}

}  // namespace larder::internal::cli
