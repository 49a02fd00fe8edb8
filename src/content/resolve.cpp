#include "content/resolve.hpp"

#include <larder/core/address.hpp>

#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <charconv>

namespace larder::internal {
namespace {

constexpr std::size_t max_candidates_shown = 5;
constexpr std::size_t max_readings = 16;

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escape =
            text[at] == '%' && text.size() - at > 2 && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escape ? static_cast<char>(byte) : text[at];
        if (escape) at += 2;
    }
    return decoded;
}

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

/// One reference on its way to a file.
class Resolver {
public:
    Resolver(const FileIndex& index, std::string_view from, const FoundReference& reference)
        : index_(index), from_(from), rule_(reference.rule), written_(reference.written) {
        if (rule_ == PathRule::uri) add_reading(percent_decoded(written_));
        add_reading(written_);
        if (rule_ == PathRule::uri) add_reading(percent_decoded(written_.substr(0, written_.find_first_of("?#"))));
        if (rule_ != PathRule::address) return;
        // The file's own name may hold a `#` too, so the longest name is tried first.
        for (std::size_t mark = written_.rfind('#');
             mark != std::string::npos && mark > 0 && readings_.size() < max_readings;) {
            add_reading(written_.substr(0, mark));
            mark = written_.rfind('#', mark - 1);
        }
    }

    std::optional<std::uint32_t> by_own_rule() const {
        for (const std::string& path : readings_) {
            if (const auto file = find_exactly(own_address(path), path)) return file;
            if (rule_ != PathRule::search_path) continue;
            if (const auto file = find_exactly(root_address(path), path)) return file;
        }
        return {};
    }

    Resolution recover(const ContentConfig& config) {
        const std::string quoted = "\"" + written_ + "\"";
        if (is_remote_url(written_)) return {{}, quoted + " is a URL, and only files can be packed"};
        add_reading(percent_decoded(written_));
        for (const std::string& path : readings_) {
            consider(own_address(path), "its letter case, Unicode form or percent-encoding differs");
            consider(root_address(path), "it is a path from the content root");
            if (rule_ == PathRule::from_parent) consider(address_from(from_, path), "it is beside this file");
            if (fits_.empty() && is_absolute_path(path)) {
                fits_ = index_.sharing_tail(path, max_candidates_shown + 1);
                how_ = "it ends like that absolute path";
            }
            if (fits_.size() == 1) {
                return {fits_[0],
                        quoted + " is not there as written; using \"" + index_[fits_[0]].address + "\": " + how_};
            }
            if (!fits_.empty()) return {{}, quoted + " is not there as written, and could be " + listed(fits_)};
        }
        return {{}, quoted + why_missing(config) + namesakes()};
    }

private:
    void add_reading(std::string path) {
        std::ranges::replace(path, '\\', '/');
        if (!path.empty() && std::ranges::find(readings_, path) == readings_.end())
            readings_.push_back(std::move(path));
    }

    /// Empty if the path leaves the content folder.
    static std::string address_from(std::string_view from, std::string_view path) {
        Result<std::string> address = resolve_reference(from, path);
        return address ? *std::move(address) : std::string{};
    }

    static std::string root_address(std::string_view path) { return address_from({}, path); }

    std::string own_address(const std::string& path) const {
        if (path.starts_with('/') && rule_ != PathRule::address && rule_ != PathRule::search_path) return {};
        if (rule_ != PathRule::from_parent) return address_from(from_, path);
        return folder_of(from_).empty() ? std::string{} : address_from(folder_of(from_), path);
    }

    std::optional<std::uint32_t> find_exactly(const std::string& address, std::string_view path) const {
        if (const auto file = index_.find(address)) return file;
        // Addresses are in NFC, but a reference that spells the name as the disk does is no mistake.
        const auto file = index_.find(to_nfc(address));
        const std::size_t dots = path.rfind("./");
        if (dots != std::string_view::npos) path.remove_prefix(dots + 2);
        return file && index_[*file].path.ends_with(path) ? file : std::nullopt;
    }

    void consider(const std::string& address, const char* how) {
        const std::optional<std::uint32_t> file = index_.find_folded(address);
        if (!file || std::ranges::find(fits_, *file) != fits_.end()) return;
        fits_.push_back(*file);
        how_ = how;
    }

    std::string why_missing(const ContentConfig& config) const {
        const std::string address = readings_.empty() ? std::string{} : to_nfc(own_address(readings_[0]));
        if (address.empty()) return " is not inside the content folder";
        const auto excludes = [&](const ConfigPattern& pattern) { return pattern.matches(address); };
        const auto pattern = std::ranges::find_if(config.exclude, excludes);
        if (pattern != config.exclude.end()) return " is excluded by \"" + pattern->written + "\"";
        if (address.starts_with('.') || address.find("/.") != std::string::npos)
            return " is hidden, so it is not packed";
        return " is missing";
    }

    std::string namesakes() const {
        for (const std::string& path : readings_) {
            const FileNumbers found = index_.sharing_tail(path, max_candidates_shown + 1);
            if (!found.empty()) return "; did you mean " + listed(found) + "?";
        }
        return {};
    }

    std::string listed(const FileNumbers& files) const {
        std::string text;
        for (std::size_t at = 0; at < files.size(); ++at) {
            text += at == 0 ? "" : at + 1 == files.size() ? " or " : ", ";
            text += at == max_candidates_shown ? "another" : "\"" + index_[files[at]].address + "\"";
        }
        return text;
    }

    const FileIndex& index_;
    std::string_view from_;
    PathRule rule_;
    const std::string& written_;
    std::vector<std::string> readings_;  ///< The paths that the reference may mean, likeliest first.
    FileNumbers fits_;
    const char* how_ = "";
};

}  // namespace

Resolution resolve_in_content(const FileIndex& index, const ContentConfig& config, std::string_view from,
                              const FoundReference& reference) {
    Resolver resolver{index, from, reference};
    if (const auto file = resolver.by_own_rule()) return {file};
    return resolver.recover(config);
}

}  // namespace larder::internal
