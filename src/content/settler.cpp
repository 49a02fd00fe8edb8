#include "content/settler.hpp"

namespace larder::internal {
namespace {

bool same_state(const ContentFile& left, const ContentFile& right) {
    return left.status == right.status && left.path == right.path;
}

}  // namespace

std::vector<FileChange> compare_listings(std::span<const ContentFile* const> before, std::vector<ContentFile> after) {
    std::vector<FileChange> changes;
    auto old = before.begin();
    for (ContentFile& file : after) {
        for (; old != before.end() && (*old)->address < file.address; ++old) changes.push_back({**old, true});
        const ContentFile* was = old != before.end() && (*old)->address == file.address ? *old++ : nullptr;
        if (was == nullptr || !same_state(*was, file)) changes.push_back({std::move(file)});
    }
    for (; old != before.end(); ++old) changes.push_back({**old, true});
    return changes;
}

std::vector<ContentFile> apply_changes(std::span<const ContentFile> files, std::span<const FileChange> changes) {
    std::vector<ContentFile> result;
    result.reserve(files.size() + changes.size());
    auto old = files.begin();
    for (const FileChange& change : changes) {
        for (; old != files.end() && old->address < change.file.address; ++old) result.push_back(*old);
        if (old != files.end() && old->address == change.file.address) ++old;
        if (!change.removed) result.push_back(change.file);
    }
    result.insert(result.end(), old, files.end());
    return result;
}

std::vector<FileChange> Settler::observe(std::vector<FileChange> changes) {
    const std::vector<FileChange> previous = std::exchange(unsettled_, {});
    std::vector<FileChange> settled;
    auto seen = previous.begin();
    for (FileChange& change : changes) {
        while (seen != previous.end() && seen->file.address < change.file.address) ++seen;
        const bool confirmed =
            seen != previous.end() && seen->removed == change.removed && same_state(seen->file, change.file);
        (confirmed ? settled : unsettled_).push_back(std::move(change));
    }
    return settled;
}

}  // namespace larder::internal
