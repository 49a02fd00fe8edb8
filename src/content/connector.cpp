#include "content/connector.hpp"

#include "content/mentions.hpp"
#include "content/name_pattern.hpp"
#include "content/scanners/built_in.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <map>
#include <unordered_set>

namespace larder::internal {
namespace {

/// A file name in the three parts that renaming tells apart: "font", "_0" and ".png".
struct NumberedName {
    explicit NumberedName(std::string_view path) {
        base = path.substr(path.find_last_of("/\\") + 1);
        extension = extension_of(base);
        base.remove_suffix(extension.size());
        number = base.substr(base.find_last_not_of("0123456789_-") + 1);
        base.remove_suffix(number.size());
    }

    std::string_view base;
    std::string_view number;
    std::string_view extension;
};

/// What the paired references of one file would be called, had their files been renamed together with it.
class Partners {
public:
    Partners(std::string_view address, const Findings& findings) : stem_(stem_of(address)) {
        for (const FoundReference& reference : findings.references) {
            if (!reference.paired) continue;
            const NumberedName name{reference.written};
            Family& family = families_.try_emplace(name.extension, Family{name.base}).first->second;
            family.one_base &= family.base == name.base;
            ++family.size;
        }
    }

    std::vector<std::string> names_for(const FoundReference& reference) const {
        const NumberedName name{reference.written};
        const auto family = families_.find(name.extension);
        // Of several files with unlike names, there is no telling which was the partner.
        if (!reference.paired || name.extension.empty() || family == families_.end() || !family->second.one_base)
            return {};
        std::vector<std::string> names{std::string{stem_}.append(name.number).append(name.extension)};
        if (family->second.size == 1) names.push_back(std::string{stem_}.append(name.extension));
        return names;
    }

private:
    struct Family {
        std::string_view base;
        bool one_base = true;
        std::size_t size = 0;
    };

    std::string_view stem_;
    std::map<std::string_view, Family> families_;  ///< By extension.
};

/// The work on one file.
class FileResolver {
public:
    FileResolver(const Connector& connector, const Referrer& from, const Findings& findings)
        : connector_(connector), from_(from), findings_(findings) {}

    ResolvedFile run() && {
        for (const ScanFailure& failure : findings_.failures) {
            const char* lead = failure.loses_references ? "its references may be incomplete: " : "";
            result_.warnings.emplace_back(failure.code, lead + failure.reason, from_.address());
        }
        result_.references.reserve(findings_.references.size());
        for (const FoundReference& reference : findings_.references) add_reference(reference);
        for (const FoundReference& reference : findings_.possible) add_reference(reference);
        if (!findings_.strings.empty()) add_strings();
        return std::move(result_);
    }

private:
    void add_found(const FoundReference& reference, std::uint32_t target) {
        if (target == from_.file && reference.certainty != Certainty::stated) return;
        const bool escaped = reference.written.find("\\ ") != std::string::npos;
        result_.references.push_back({reference.kind, reference.written, target, false, reference.inferred || escaped});
    }

    /// For a file that the referrer does not spell out.
    void add_implied(const FoundReference& reference, std::uint32_t neighbour) {
        const std::string name{file_name_of(from_.index[neighbour].address)};
        result_.references.push_back({reference.kind, name, neighbour, false, reference.inferred});
        result_.may_repeat = true;
    }

    void add_problem(EdgeKind kind, const std::string& written, PathRule rule, Recovery recovery) {
        if (!is_ascii(written) ? findings_.legacy_text : !is_utf8(percent_decoded(written))) {
            recovery.problem += recovery.problem.ends_with('?') ? " " : ". ";
            recovery.problem += "The name is written in a legacy encoding, not in UTF-8; save the file as UTF-8";
        }
        result_.references.push_back(
            {kind, written, recovery.file, recovery.file.has_value(), true, expected_address(from_, written, rule)});
        result_.warnings.emplace_back(ErrorCode::not_found, std::move(recovery.problem), from_.address());
    }

    void add_neighbours(const FoundReference& reference) {
        const Result<FileNumbers> matched = neighbours_matching(from_.index, from_.address(), reference.written);
        if (!matched && reference.certainty == Certainty::stated)
            result_.warnings.push_back(matched.error().within(from_.address()));
        for (const std::uint32_t neighbour : matched ? *matched : FileNumbers{}) add_implied(reference, neighbour);
    }

    bool is_included() const { return connector_.includes().is_included(from_.file); }

    void add_reference(const FoundReference& reference) {
        if (reference.rule == PathRule::name_pattern) return add_neighbours(reference);
        if (reference.rule == PathRule::skeleton_atlas) {
            const auto atlas = connector_.atlases().atlas_of_skeleton(from_.address(), reference.written);
            if (atlas && *atlas != from_.file) add_implied(reference, *atlas);
            return;
        }
        const bool waits = reference.certainty == Certainty::only_if_included;
        if (waits && !is_included()) return;
        if (const auto target = find_by_own_rule(from_, reference.written, reference.rule))
            return add_found(reference, *target);
        if (reference.rule == PathRule::file_or_folder && names_a_folder(from_, reference.written)) return;
        if (reference.rule == PathRule::quoted_include && add_through_includers(reference)) return;
        if (reference.certainty == Certainty::guess) return;
        if (reference.certainty == Certainty::guess_until_included && !is_included()) return;
        const bool included_quote =
            reference.certainty != Certainty::optional && reference.rule == PathRule::quoted_include;
        add_broken(reference, reference.certainty == Certainty::stated || included_quote);
    }

    bool add_through_includers(const FoundReference& reference) {
        const FileNumbers targets = connector_.includes().found_through_includers(from_.file, reference.written);
        for (const std::uint32_t target : targets) add_found(reference, target);
        return !targets.empty();
    }

    void add_broken(const FoundReference& reference, bool must_exist) {
        if (!partners_) partners_.emplace(from_.address(), findings_);
        Recovery recovery =
            recover_reference(from_, reference.written, reference.rule, partners_->names_for(reference));
        if (reference.may_be_region && (!recovery.file || recovery.by_name_alone)) {
            auto atlas = connector_.regions().holding_beside(from_.address(), reference.written);
            if (!atlas && !recovery.file) atlas = connector_.regions().only_one_holding(reference.written);
            if (atlas) return result_.references.push_back({reference.kind, reference.written, atlas, false, true});
        }
        if (recovery.file || must_exist)
            add_problem(reference.kind, reference.written, reference.rule, std::move(recovery));
    }

    void add_strings() {
        std::unordered_set<std::string> spellings;
        std::unordered_set<std::uint32_t> targets{from_.file};
        for (const ResolvedReference& earlier : result_.references) spellings.insert(earlier.written);
        std::vector<const FoundString*> broken;
        for (const FoundString& found : findings_.strings) {
            if (const std::optional<Mention> mention = find_mention(from_, found)) {
                targets.insert(mention->file);
                if (mention->file == from_.file || !spellings.emplace(mention->written).second) continue;
                result_.references.push_back({from_.kind_of_strings, std::string{mention->written}, mention->file});
            } else if (found.framing != FoundString::Framing::loose && is_broken_path(found.text)) {
                broken.push_back(&found);
            }
        }
        for (const FoundString* found : broken) {
            Recovery recovery = recover_reference(from_, found->text, PathRule::anywhere);
            // Formats such as FBX keep an absolute path beside the relative one.
            const bool is_news = recovery.file && !targets.contains(*recovery.file);
            if ((found->framing == FoundString::Framing::quoted || is_news) && spellings.insert(found->text).second) {
                add_problem(from_.kind_of_strings, found->text, PathRule::anywhere, std::move(recovery));
            }
        }
    }

    /// For a string that names no file as a whole.
    bool is_broken_path(const std::string& text) const {
        const bool url =
            text.find("://") != std::string::npos && !text.starts_with("res:") && !text.starts_with("file:");
        return !url && from_.index.has_extension_of(text) && !find_mention(from_, {text, FoundString::Framing::loose});
    }

    const Connector& connector_;
    const Referrer& from_;
    const Findings& findings_;
    std::optional<Partners> partners_;
    ResolvedFile result_;
};

}  // namespace

ResolvedFile Connector::resolve(std::uint32_t file, const Findings& findings) const {
    return FileResolver{*this, referrer_of_(file), findings}.run();
}

}  // namespace larder::internal
