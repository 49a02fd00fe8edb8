#include "content/cook/file_finder.hpp"

#include "content/stamp.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/glob.hpp"

#include <algorithm>

namespace larder::internal::cook {
namespace {

/// With a `/` at the end.
std::string canonical_prefix(const std::string& path) {
    std::string real = canonical_path(path).value_or("");
    return real.ends_with('/') ? real : real + '/';
}

}  // namespace

FileFinder::FileFinder(std::string folder, Clock now)
    : folder_(std::move(folder)), real_folder_(canonical_prefix(folder_)), now_(std::move(now)) {}

std::optional<FoundFile> FileFinder::find(std::string_view address, FileKind kind) {
    if (!address.empty() && !is_normal_address(address)) return {};
    if (address.starts_with('.') || address.find("/.") != std::string_view::npos) return {};
    std::string path = join_path(folder_, address);
    std::optional<FileStatus> status = status_inside(path);
    if (!status) status = status_inside(path = path_ignoring_case(address));
    if (!status || status->kind != kind) return {};
    return FoundFile{std::move(path), *status};
}

std::vector<std::string> FileFinder::list(std::string_view base, std::string_view pattern) {
    const std::optional<FoundFile> start = find(base, FileKind::folder);
    const Result<Glob> glob = Glob::parse("/" + to_nfc(pattern), Glob::Case::ignored);
    if (!start || !glob) return {};
    // The base is spelt as on disk, and not as it was asked for.
    const std::string real_base =
        base.empty() ? "" : to_nfc(path_ignoring_case(base).substr(join_path(folder_, "x").size() - 1));
    Search state{*glob, pattern.find("**") != std::string_view::npos, real_base.empty() ? 0 : real_base.size() + 1, {}};
    search(start->path, real_base, static_cast<std::size_t>(std::ranges::count(pattern, '/')), state);
    std::ranges::sort(state.found);
    return std::move(state.found);
}

void FileFinder::search(const std::string& path, const std::string& address, std::size_t depth, Search& state) {
    const Names names = names_in(path);
    for (const Name& name : *names) {
        std::string inner = join_path(address, to_nfc(name.written));
        if (!is_normal_address(inner)) continue;
        FileKind kind = name.kind;
        if (kind == FileKind::symlink) {
            kind = status_inside(join_path(path, name.written)).value_or(FileStatus{}).kind;
            // Links may form a loop, which only a limited depth would end.
            if (kind == FileKind::folder && state.any_depth) continue;
        }
        if (kind == FileKind::folder && (state.any_depth || depth > 0)) {
            search(join_path(path, name.written), inner, depth - 1, state);
        } else if (kind == FileKind::regular && state.glob.matches(std::string_view{inner}.substr(state.base_size))) {
            state.found.push_back(std::move(inner));
        }
    }
}

FileFinder::Names FileFinder::names_in(const std::string& path) {
    const std::int64_t now = now_();
    const Result<FileStatus> status = file_status(path);
    if (const std::scoped_lock lock{mutex_}; status) {
        const auto known = listed_.find(path);
        if (known != listed_.end() && known->second.first == *status) return known->second.second;
    }
    auto names = std::make_shared<std::vector<Name>>();
    const Result<std::vector<FolderEntry>> entries = list_folder(path);
    if (!status || !entries) return names;
    for (const FolderEntry& entry : *entries) {
        if (!entry.name.starts_with('.')) names->push_back({folded_name(entry.name), entry.name, entry.status.kind});
    }
    std::ranges::sort(*names, {}, [](const Name& name) { return std::tie(name.folded, name.written); });
    if (const std::scoped_lock lock{mutex_}; has_settled(*status, now)) listed_[path] = {*status, names};
    return names;
}

std::string FileFinder::path_ignoring_case(std::string_view address) {
    std::string path = folder_;
    for (std::string_view rest = address; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
        const Names names = names_in(path);
        const std::string folded = folded_name(part);
        const auto found = std::ranges::lower_bound(*names, folded, {}, &Name::folded);
        if (found == names->end() || found->folded != folded) return join_path(folder_, address);
        path = join_path(path, found->written);
    }
    return path;
}

std::optional<FileStatus> FileFinder::status_inside(const std::string& path) const {
    const Result<FileStatus> status = file_status(path);
    if (!status || !canonical_prefix(path).starts_with(real_folder_)) return {};
    return *status;
}

}  // namespace larder::internal::cook
