#include "content/walk.hpp"

#include "content/selection.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace larder::internal {
namespace {

constexpr std::size_t max_nested_folder_links = 4096;

bool lies_within(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

/// Whether the builder wrote this file. One that has just gone was being replaced by a build.
bool is_pack_file(const std::string& path) {
    if (!has_name_of_pack_file(path)) return false;
    const Result<File> file = File::open(path);
    if (!file) return file.error().code() == ErrorCode::not_found;
    std::array<char, 8> start{};
    if (!file->read_at(0, std::as_writable_bytes(std::span{start}))) return false;
    return is_start_of_pack_file({start.data(), start.size()});
}

class Walker {
public:
    Walker(const ContentConfig& config, std::string real_root, const WalkOptions& options)
        : config_(config),
          options_(options),
          real_root_(std::move(real_root)),
          real_config_(real_path_of(config.path)),
          excluded_(config.exclude),
          audit_(excluded_) {}

    Result<Listing> run(const std::string& folder) {
        if (auto walked = walk({folder, real_root_, {}, nullptr, false}); !walked) return walked.error();
        if (!options_.partial) try_unused_excludes();
        warn_of_mistaken_excludes();
        return std::move(listing_);
    }

private:
    struct Place {
        std::string path;
        std::string real_path;
        std::string address;
        const Place* parent;
        bool through_link;
    };

    struct Child {
        std::string name;
        std::string key;  ///< Its name in NFC, and `/` for a folder: keys sort as the addresses under them do.
        FileStatus status;
        std::string link_target{};
    };

    void warn(const std::string& address, const std::string& why) {
        listing_.warnings.emplace_back(ErrorCode::invalid_content, "left out: " + why, address);
    }

    bool excludes_file(const std::string& address) {
        const std::vector<std::uint32_t> patterns = excluded_.matching(address);
        for (const std::uint32_t pattern : patterns) audit_.note_match(pattern);
        return !patterns.empty();
    }

    /// A pattern that takes names which no file has, at two depths, takes everything in the folder.
    bool excludes_folder(const std::string& address) {
        bool excluded = false;
        for (const std::uint32_t pattern : excluded_.matching(address + "/\1\1")) {
            if (!excluded_.patterns()[pattern].matches(address + "/\1/\1")) continue;
            audit_.note_match(pattern);
            excluded = true;
        }
        return excluded;
    }

    void warn_of_mistaken_excludes() {
        for (const ContentFile& file : listing_.files) audit_.note_miss(file.address);
        for (std::uint32_t pattern = 0; pattern < excluded_.patterns().size(); ++pattern) {
            if (options_.partial && !audit_.missed_by_case(pattern)) continue;
            if (std::string mistake = audit_.mistake_in(pattern, nullptr); !mistake.empty()) {
                listing_.warnings.push_back(config_.at_line(excluded_.patterns()[pattern].line, std::move(mistake)));
            }
        }
    }

    /// Looks into the folders that were excluded whole, but only while some pattern has yet to match.
    void try_unused_excludes() {
        while (!excluded_folders_.empty() && !audit_.all_matched()) {
            const auto [path, address] = std::move(excluded_folders_.back());
            excluded_folders_.pop_back();
            const Result<std::vector<FolderEntry>> entries = list_folder(path);
            if (!entries) continue;
            for (const FolderEntry& entry : *entries) {
                std::string inner = join_path(address, to_nfc(entry.name));
                excludes_file(inner);
                if (entry.status.kind != FileKind::folder || is_hidden_name(entry.name)) continue;
                excluded_folders_.emplace_back(join_path(path, entry.name), std::move(inner));
            }
        }
    }

    /// Makes `child` stand for the link's target, or says why it cannot.
    std::string follow_link(const Place& place, Child& child) const {
        const std::string path = join_path(place.path, child.name);
        child.link_target = real_path_of(path);
        const Result<FileStatus> status = file_status(path);
        if (child.link_target.empty() || !status) return "a symbolic link that leads nowhere";
        if (!lies_within(child.link_target, real_root_)) return "a symbolic link that leads out of the content folder";
        for (const Place* outer = &place; outer != nullptr; outer = outer->parent) {
            if (lies_within(outer->real_path, child.link_target)) return "a symbolic link that leads round in a loop";
        }
        child.status = *status;
        return {};
    }

    bool is_config(const Place& place, const Child& child) const {
        if (place.address.empty() && ascii_lower(child.name) == config_file_name) return true;
        return child.name == file_name_of(real_config_) && join_path(place.real_path, child.name) == real_config_;
    }

    /// Whether `child` is content, or a folder that may hold some.
    bool admit(const Place& place, Child& child) {
        const std::string address = join_path(place.address, child.key);
        const bool hidden = is_hidden_name(child.name);
        const std::string flaw = !hidden && child.status.kind == FileKind::symlink ? follow_link(place, child) : "";
        const bool folder = child.status.kind == FileKind::folder;
        if (folder ? excludes_folder(address) : excludes_file(address)) {
            if (folder && !hidden) excluded_folders_.emplace_back(join_path(place.path, child.name), address);
            return false;
        }
        if (hidden || is_config(place, child)) return false;
        if (!flaw.empty()) {
            if (!excludes_folder(address)) warn(address, flaw);
        } else if (!folder && child.status.kind != FileKind::regular) {
            warn(address, "neither a file nor a folder");
        } else if (!is_normal_address(folder ? address + "/x" : address)) {
            warn(address, "an address is UTF-8 of at most 4096 bytes, with no backslash or drive letter");
        } else {
            if (folder) child.key += '/';
            return true;
        }
        return false;
    }

    Result<void> walk(const Place& place) {
        Result<std::vector<FolderEntry>> entries =
            options_.list ? options_.list(place.path, place.real_path) : list_folder(place.path);
        if (!entries) {
            const bool just_removed = place.parent != nullptr && entries.error().code() == ErrorCode::not_found;
            return just_removed ? Result<void>{} : entries.error();
        }
        std::ranges::sort(*entries, {}, &FolderEntry::name);
        std::vector<Child> children;
        children.reserve(entries->size());
        for (const FolderEntry& entry : *entries) {
            Child child{entry.name, to_nfc(entry.name), entry.status};
            if (admit(place, child)) children.push_back(std::move(child));
        }
        if (!std::ranges::is_sorted(children, {}, &Child::key)) std::ranges::stable_sort(children, {}, &Child::key);

        std::vector<std::pair<std::string, const Child*>> taken;
        for (const Child& child : children) {
            const std::size_t before = listing_.files.size();
            if (auto added = add(place, child); !added) return added;
            if (listing_.files.size() > before) taken.emplace_back(folded_name(child.name), &child);
        }
        std::ranges::sort(taken);
        const auto same = [](const auto& left, const auto& right) { return left.first == right.first; };
        const auto clash = std::ranges::adjacent_find(taken, same);
        return clash == taken.end() ? Result<void>{} : collision(place, *clash[0].second, *clash[1].second);
    }

    Result<void> add(const Place& place, const Child& child) {
        std::string path = join_path(place.path, child.name);
        std::string address = join_path(place.address, child.key);
        if (child.status.kind == FileKind::regular) {
            if (!is_pack_file(path)) listing_.files.push_back({std::move(address), std::move(path), child.status});
            return {};
        }
        address.pop_back();
        const bool link = !child.link_target.empty();
        if (link && place.through_link && ++nested_links_ > max_nested_folder_links) {
            return Error{ErrorCode::limit_exceeded, "over 4096 links to folders lie within linked folders", path};
        }
        return walk({std::move(path), link ? child.link_target : join_path(place.real_path, child.name),
                     std::move(address), &place, link || place.through_link});
    }

    static Error collision(const Place& place, const Child& first, const Child& second) {
        const char* difference = to_nfc(first.name) == to_nfc(second.name) ? "Unicode form" : "letter case";
        return {ErrorCode::already_exists,
                "\"" + join_path(place.address, first.name) + "\" and \"" + join_path(place.address, second.name) +
                    "\" differ only in " + difference + ", so some systems cannot hold both; rename one",
                place.path};
    }

    const ContentConfig& config_;
    const WalkOptions& options_;
    std::string real_root_;
    std::string real_config_;
    PatternSet excluded_;
    PatternAudit audit_;
    std::vector<std::pair<std::string, std::string>> excluded_folders_;
    std::size_t nested_links_ = 0;
    Listing listing_;
};

}  // namespace

bool is_hidden_name(std::string_view name) {
    constexpr std::string_view thumbnails = "thumbs.db";
    return name.starts_with('.') || (name.size() == thumbnails.size() && ascii_lower(name) == thumbnails);
}

bool has_name_of_pack_file(std::string_view path) {
    return path.ends_with(".bundle") || path.ends_with(one_file_extension) || file_name_of(path) == "catalog.larder";
}

bool is_start_of_pack_file(std::string_view magic) {
    return magic == "LARDRCAT" || magic == "LARDRBUN" || magic == "LARDRPAK";
}

std::string real_path_of(const std::string& path) {
    return canonical_path(path).value_or("");
}

Result<Listing> walk_content(const std::string& folder, const ContentConfig& config, const WalkOptions& options) {
    const Result<FileStatus> status = file_status(folder);
    if (!status) return status.error();
    if (status->kind != FileKind::folder) {
        const bool is_zip = ascii_lower(folder).ends_with(".zip");
        return Error{ErrorCode::wrong_format, is_zip ? "not a folder; open a zip with open_zip" : "not a folder",
                     folder};
    }
    return Walker{config, real_path_of(folder), options}.run(folder);
}

}  // namespace larder::internal
