#include "content/resolve.hpp"

#include <larder/core/address.hpp>

#include "content/base.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

constexpr std::size_t max_candidates_shown = 5;
constexpr std::size_t max_readings = 16;
constexpr std::size_t max_tail_names = 16;

/// Godot's name for the folder of its project, which is the content folder or lies in it.
constexpr std::string_view project_scheme = "res://";

bool is_file_url(std::string_view path) {
    return ascii_lower(path.substr(0, 6)) == "file:/";
}

bool is_remote_url(std::string_view path) {
    const std::size_t colon = path.find("://");
    return colon != std::string_view::npos && colon > 1 && path.find('/') > colon && !is_file_url(path);
}

bool is_absolute_path(std::string_view path) {
    return path.starts_with('/') || path.starts_with("~/") || path.find(":/") == 1 || is_file_url(path);
}

bool is_hidden_address(std::string_view address) {
    return address.starts_with('.') || address.find("/.") != std::string_view::npos;
}

bool takes_fragments(PathRule rule) {
    return rule == PathRule::address || rule == PathRule::quoted_include;
}

bool looks_from_root(PathRule rule) {
    return rule == PathRule::anywhere || rule == PathRule::angled_include;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(with);
        text.remove_prefix(at + old.size());
    }
    return result.append(text);
}

/// Empty if the path leaves the content folder.
std::string address_from(std::string_view from, std::string_view path) {
    Result<std::string> address = resolve_reference(from, path);
    return address ? *std::move(address) : std::string{};
}

std::string address_in(std::string_view folder, std::string_view path) {
    while (path.starts_with('/')) path.remove_prefix(1);
    return address_from(folder.empty() ? std::string{} : std::string{folder} + "/x", path);
}

/// The paths that one reference may mean, likeliest first, and where its rule says that they lead.
class Readings {
public:
    Readings(std::string_view from, std::string_view written, PathRule rule) : from_(from), rule_(rule) {
        if (written.starts_with(project_scheme)) {
            written.remove_prefix(project_scheme.size());
            rule_ = PathRule::from_any_parent;
        }
        remote_ = is_remote_url(written);
        if (rule_ == PathRule::uri) add(percent_decoded(written));
        add(std::string{written});
        if (rule_ == PathRule::uri) add(percent_decoded(written.substr(0, written.find_first_of("?#"))));
        if (rule_ == PathRule::by_name) add(std::string{written.substr(written.find_last_of("/\\") + 1)});
        // As OBJ exporters and shells write a blank. No folder holds a name that starts with one.
        if (written.find("\\ ") != std::string_view::npos) add(replaced(written, "\\ ", " "));
        if (rule_ == PathRule::anywhere) {
            if (written.find_first_of("%&") != std::string_view::npos)
                add(percent_decoded(replaced(written, "&amp;", "&")));
            if (written.starts_with("file://.")) add(percent_decoded(written.substr(written.find('.'))));
        }
        if (!takes_fragments(rule_)) return;
        // The file's own name may hold a `#` too, so the longest name is tried first.
        for (std::size_t mark = written.rfind('#');
             mark != std::string_view::npos && mark > 0 && paths_.size() < max_readings;) {
            add(std::string{written.substr(0, mark)});
            mark = written.rfind('#', mark - 1);
        }
    }

    void add(std::string path) {
        std::ranges::replace(path, '\\', '/');
        if (!path.empty() && std::ranges::find(paths_, path) == paths_.end()) paths_.push_back(std::move(path));
    }

    const std::vector<std::string>& paths() const noexcept { return paths_; }
    PathRule rule() const noexcept { return rule_; }
    bool remote() const noexcept { return remote_; }

    std::string own_address(const std::string& path) const {
        if (path.starts_with('/') && !takes_fragments(rule_) && !looks_from_root(rule_)) return {};
        if (rule_ != PathRule::from_parent) return address_from(from_, path);
        return folder_of(from_).empty() ? std::string{} : address_from(folder_of(from_), path);
    }

    /// The places after `own_address`, in order.
    std::vector<std::string> further_addresses(const std::string& path, std::span<const std::string> search) const {
        std::vector<std::string> addresses;
        if (looks_from_root(rule_)) addresses.push_back(address_from({}, path));
        for (std::string_view above = folder_of(from_); rule_ == PathRule::from_any_parent && !above.empty();
             above = folder_of(above)) {
            addresses.push_back(address_from(above, path));
        }
        for (const std::string& folder : search) addresses.push_back(address_in(folder, path));
        return addresses;
    }

private:
    std::string_view from_;
    PathRule rule_;
    bool remote_ = false;
    std::vector<std::string> paths_;
};

std::optional<std::uint32_t> find_exactly(const FileIndex& index, const std::string& address, std::string_view path) {
    if (const auto file = index.find(address); file || is_ascii(address)) return file;
    // Addresses are in NFC, but a reference that spells the name as the disk does is no mistake.
    const auto file = index.find(to_nfc(address));
    const std::size_t dots = path.rfind("./");
    if (dots != std::string_view::npos) path.remove_prefix(dots + 2);
    // A source does not tell how the name was spelt.
    return file && (index[*file].holder != nullptr || index[*file].path.ends_with(path)) ? file : std::nullopt;
}

/// The search for what one broken reference means.
class Recoverer {
public:
    Recoverer(const Referrer& from, std::string_view written, PathRule rule)
        : from_(from), index_(from.index), written_(written), readings_(from.address(), written, rule) {
        readings_.add(percent_decoded(written));
    }

    Recovery run(std::span<const std::string> partners) {
        if (readings_.remote()) return {{}, quoted() + " is a URL, and only files can be packed"};
        for (const std::string& path : readings_.paths()) {
            consider_spellings(path);
            if (fits_.size() == 1) return recovered(false);
            if (!fits_.empty()) return ambiguous(fits_);
        }
        FileNumbers same_tail;
        for (const std::string& path : readings_.paths()) {
            if (same_tail.empty()) same_tail = index_.sharing_tail(path, max_candidates_shown + 1);
        }
        const bool absolute = !readings_.paths().empty() && is_absolute_path(readings_.paths()[0]);
        if (absolute && same_tail.size() == 1 && !names_a_removed_file() &&
            take(same_tail[0], "it ends like that absolute path"))
            return recovered(true);
        // A file that was left out on purpose is no reason to use another.
        const std::string left_out = why_left_out();
        if (left_out.empty()) {
            if (take_namesake_beside() || take_partner(partners)) return recovered(true);
            if (same_tail.size() == 1 && take(same_tail[0], "it is the one file whose path ends like that"))
                return recovered(true);
            if (absolute && same_tail.size() > 1) return ambiguous(same_tail);
        }
        const std::string why = !left_out.empty()       ? left_out
                                : own_address().empty() ? " is not inside the content folder"
                                                        : " is missing";
        const FileNumbers meant = likely_meanings(index_, from_.address(), written_, max_candidates_shown + 1);
        return {{}, quoted() + why + (meant.empty() ? "" : "; did you mean " + quoted_addresses(index_, meant) + "?")};
    }

private:
    std::string quoted() const { return "\"" + std::string{written_} + "\""; }

    Recovery recovered(bool by_name_alone) const {
        return {fits_[0], quoted() + " is not there as written; using \"" + index_[fits_[0]].address + "\": " + how_,
                by_name_alone};
    }

    Recovery ambiguous(const FileNumbers& files) const {
        return {{}, quoted() + " is not there as written, and could be " + quoted_addresses(index_, files)};
    }

    void consider(const std::string& address, const char* how) {
        const std::optional<std::uint32_t> file = index_.find_folded(address);
        if (!file || std::ranges::find(fits_, *file) != fits_.end()) return;
        fits_.push_back(*file);
        how_ = how;
    }

    void consider_spellings(const std::string& path) {
        const char* respelled = "its letter case, Unicode form or percent-encoding differs";
        consider(readings_.own_address(path), respelled);
        for (const std::string& address : readings_.further_addresses(path, from_.search)) consider(address, respelled);
        consider(address_from({}, path), "it is a path from the content root");
        if (readings_.rule() == PathRule::from_parent)
            consider(address_from(from_.address(), path), "it is beside this file");
    }

    /// No file means itself by another path.
    bool take(std::optional<std::uint32_t> file, const char* how) {
        if (!file || *file == from_.file) return false;
        fits_ = {*file};
        how_ = how;
        return true;
    }

    /// The longest tail of the path that leads to a file from the referrer's folder.
    bool take_namesake_beside() {
        for (const std::string_view path : readings_.paths()) {
            std::vector<std::string_view> tails;
            for (std::string_view head = path;
                 !head.empty() && file_name_of(head) != ".." && tails.size() < max_tail_names; head = folder_of(head)) {
                tails.push_back(path.substr(head.size() - file_name_of(head).size()));
            }
            for (; !tails.empty(); tails.pop_back()) {
                const std::string address = address_in(folder_of(from_.address()), tails.back());
                if (take(index_.find_folded(address), "it has that name, and is beside this file")) return true;
            }
        }
        return false;
    }

    bool take_partner(std::span<const std::string> partners) {
        const std::string own = own_address();
        for (const std::string& name : partners) {
            for (const std::string_view sibling : {own.empty() ? from_.address() : own, from_.address()}) {
                const std::string address = address_in(folder_of(sibling), name);
                if (take(index_.find_folded(address), "the two seem to have been renamed together")) return true;
            }
        }
        return false;
    }

    std::string own_address() const {
        return readings_.paths().empty() ? std::string{} : to_nfc(readings_.own_address(readings_.paths()[0]));
    }

    bool names_a_removed_file() const {
        return std::ranges::any_of(readings_.paths(), [this](const std::string& path) {
            std::vector<std::string> places = readings_.further_addresses(path, from_.search);
            places.push_back(readings_.own_address(path));
            return std::ranges::any_of(places, [this](const std::string& address) {
                return !address.empty() && is_removed(from_.removed, address);
            });
        });
    }

    std::string why_left_out() const {
        if (names_a_removed_file()) return " is removed by " + std::string{removals_file_name};
        const std::string address = own_address();
        if (address.empty()) return {};
        const std::vector<std::uint32_t> patterns = from_.excluded.matching(address);
        if (!patterns.empty()) return " is excluded by \"" + from_.excluded.patterns()[patterns[0]].written + "\"";
        return is_hidden_address(address) ? " is hidden, so it is not packed" : "";
    }

    const Referrer& from_;
    const FileIndex& index_;
    std::string_view written_;
    Readings readings_;
    FileNumbers fits_;
    const char* how_ = "";
};

}  // namespace

std::optional<std::uint32_t> find_by_own_rule(const Referrer& from, std::string_view written, PathRule rule) {
    const Readings readings{from.address(), written, rule};
    for (const std::string& path : readings.paths()) {
        if (const auto file = find_exactly(from.index, readings.own_address(path), path)) return file;
        for (const std::string& address : readings.further_addresses(path, from.search)) {
            if (const auto file = find_exactly(from.index, address, path)) return file;
        }
    }
    return {};
}

bool names_a_folder(const Referrer& from, std::string_view written) {
    if (written.find_first_not_of("./\\") == std::string_view::npos) return true;
    const std::string inside = address_from(from.address(), std::string{written} + "/x");
    return !inside.empty() && from.index.has_folder(to_nfc(folder_of(inside)));
}

Recovery recover_reference(const Referrer& from, std::string_view written, PathRule rule,
                           std::span<const std::string> partners) {
    return Recoverer{from, written, rule}.run(partners);
}

std::string expected_address(const Referrer& from, std::string_view written, PathRule rule) {
    const Readings readings{from.address(), written, rule};
    if (readings.remote() || readings.paths().empty()) return {};
    const std::string& path = readings.paths()[0];
    std::vector<std::string> places = readings.further_addresses(path, from.search);
    places.insert(places.begin(), readings.own_address(path));
    const auto inhabited = std::ranges::find_if(places, [&](const std::string& address) {
        return !address.empty() && from.index.has_folder(to_nfc(folder_of(address)));
    });
    // A path with folders, in a format that also looks from the root, is most often written from there.
    const bool from_root =
        (looks_from_root(readings.rule()) || readings.rule() == PathRule::from_any_parent) && !path.starts_with('.');
    const std::string place = inhabited != places.end() ? *inhabited : from_root ? address_from({}, path) : places[0];
    return unless_plain_reading(to_nfc(place), from.address(), written);
}

std::string unless_plain_reading(std::string address, std::string_view from, std::string_view written) {
    if (!is_normal_address(address) || address == address_from(from, written)) address.clear();
    return address;
}

FileNumbers likely_meanings(const FileIndex& index, std::string_view from, std::string_view written, std::size_t most) {
    Readings readings{from, written, PathRule::address};
    readings.add(percent_decoded(written));
    const auto is_referrer = [&](std::uint32_t file) { return index[file].address == from; };
    for (const std::string& path : readings.paths()) {
        FileNumbers found = index.sharing_tail(path, most);
        std::erase_if(found, is_referrer);
        if (!found.empty()) return found;
    }
    FileNumbers found;
    std::string start = readings.paths().empty() ? std::string{} : readings.own_address(readings.paths()[0]);
    if (start.empty()) return found;
    start.resize(start.size() - extension_of(start).size());
    for (const ContentFile& file : index.starting_with(start += '.')) {
        if (found.size() == most || file.address.find('/', start.size()) != std::string::npos) break;
        if (file.address != from) found.push_back(*index.find(file.address));
    }
    return found;
}

std::string quoted_addresses(const FileIndex& index, const FileNumbers& files, std::string_view last) {
    const std::size_t count = std::min(files.size(), max_candidates_shown + 1);
    std::string text;
    for (std::size_t at = 0; at < count; ++at) {
        if (at > 0) text += at + 1 == count ? " " + std::string{last} + " " : ", ";
        text += at == max_candidates_shown ? "another" : "\"" + index[files[at]].address + "\"";
    }
    return text;
}

}  // namespace larder::internal
