#include "content/prefab_check.hpp"

#include <larder/core/address.hpp>

#include "content/base.hpp"
#include "content/cook/staged.hpp"
#include "content/pattern_set.hpp"
#include "content/scan.hpp"
#include "content/scanners/lines.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "prefab_format/composer.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

namespace larder::internal {
namespace {

namespace pf = prefab_format;

constexpr std::uint64_t max_checked_file_size = std::uint64_t{256} << 20U;
constexpr std::uint64_t max_bytes_of_kept_bases = std::uint64_t{512} << 20U;

struct CheckedModel {
    struct Node {
        std::string name{};
        bool active = true;
        std::size_t parent = pf::none;
        std::vector<pf::ComponentPtr> components{};
    };

    static pf::ComponentPtr component_of(pf::ComponentPtr data) noexcept { return data; }
    static const pf::ComponentData& data_of(const pf::ComponentPtr& component) noexcept { return *component; }
    static const pf::Tree<Node>& tree_of(const pf::Base& base) noexcept {
        return *static_cast<const pf::Tree<Node>*>(base.prefab.get());
    }
};

bool has_extension_of(std::string_view address, std::string_view extension) {
    return extension_of(address).size() == extension.size() && ascii_lower(extension_of(address)) == extension;
}

/// Unity, Ogre and Cocos use the same extensions.
bool is_another_engines(std::string_view bytes) {
    std::string converted;
    const std::string_view start = trim_blanks(as_utf8(bytes.substr(0, 1024), converted));
    if (start.starts_with('{') || start.starts_with('/')) return false;
    return start.starts_with('%') || start.starts_with('<') || start.find('\0') != std::string_view::npos ||
           start.find(R"("__type__")") != std::string_view::npos;
}

/// A prefab or scene on its way through the check.
struct CheckedFile {
    const ContentFile* file = nullptr;
    bool has_syntax_warning = false;    ///< From its scanner.
    std::vector<CheckedFile*> needs{};  ///< Among them are its bases.
    std::vector<CheckedFile*> dependants{};
    std::size_t needs_unread = 0;
    std::size_t dependants_unread = 0;

    pf::Held tree{};  ///< Until its dependants have been read. Null if it is not known.
    std::uint64_t tree_bytes = 0;
    std::optional<Error> mistake{};
};

using CheckedFiles = std::unordered_map<std::string_view, CheckedFile>;

/// Resolves references by the file's edges, as a loader would.
class BuildHost final : public pf::Host {
public:
    BuildHost(const ContentFile& file, const CheckedFiles& all) : file_(file), all_(all) {
        for (const Edge& edge : file.edges) edges_.emplace(edge.reference, &edge);
    }

    // A stale reference has a warning of its own, so here it passes as a file of which nothing is known.
    Result<std::string> resolve(std::string_view reference) override {
        const auto edge = edges_.find(reference);
        if (edge != edges_.end() && !edge->second->target.empty()) return edge->second->target;
        return resolve_reference(file_.address, reference);
    }

    pf::Held need(std::string_view /*reference*/) override { return nullptr; }

    pf::Held need_prefab(std::string_view reference) override {
        const auto edge = edges_.find(reference);
        if (edge == edges_.end() || edge->second->kind != EdgeKind::need) return nullptr;
        const auto base = all_.find(edge->second->target);
        return base != all_.end() ? base->second.tree : nullptr;
    }

    bool can_load_prefabs() const override { return true; }
    bool cancelled() const override { return false; }

private:
    const ContentFile& file_;
    const CheckedFiles& all_;
    std::unordered_map<std::string_view, const Edge*> edges_;
};

bool knows_bases_of(const pf::Draft& draft, const pf::DraftTree& tree) {
    return std::ranges::all_of(tree.nodes, [&](const pf::DraftNode& node) {
        return node.base == pf::none || draft.bases[node.base].prefab != nullptr;
    });
}

Result<void> check_instances(pf::Draft& draft) {
    std::unordered_map<std::string_view, std::size_t> taken_from_pool;
    std::optional<Error> full_pool;
    for (std::size_t index = 0; index < draft.trees.size(); ++index) {
        const pf::DraftTree& written = draft.trees[index];
        if (!knows_bases_of(draft, written)) continue;
        const auto own = pf::compose_instance<CheckedModel>(draft, written);
        if (!own) return own.error();
        if (full_pool || written.nodes.front().base == pf::none) continue;
        const pf::Base& base = draft.bases[written.nodes.front().base];
        const auto& prefab = CheckedModel::tree_of(base);
        const bool pooled = !*own || pf::same_shape<CheckedModel::Node>((*own)->nodes, prefab.nodes);
        if (pooled && ++taken_from_pool[base.address] > prefab.pool.max) {
            full_pool = pf::at_instance(*draft.address, index, pf::too_many_instances(base.address, prefab.pool.max));
        }
    }
    return full_pool ? Result<void>{*full_pool} : Result<void>{};
}

/// Reads files after those that they need, with no recursion, and keeps a prefab only while another may extend it.
class PrefabChecker {
public:
    explicit PrefabChecker(const Survey& survey) {
        for (const ContentFile& file : survey.files) add(file);
        for (const ContentFile& file : survey.in_base) add(file);
        for (CheckedFile* checked : in_order_) link(*checked);
        for (const Error& warning : survey.warnings) {
            const auto warned = files_.find(warning.address());
            if (warned == files_.end()) continue;
            warned->second.has_syntax_warning |= warning.reason().starts_with("its references may be incomplete");
        }
    }

    /// Files on a cycle, which fails the build, are never reached.
    std::vector<Error> run(const Parallelism& threads) {
        std::vector<CheckedFile*> ready;
        std::ranges::copy_if(in_order_, std::back_inserter(ready), [](auto* file) { return file->needs.empty(); });
        while (!ready.empty()) {
            const std::vector<CheckedFile*> batch = std::exchange(ready, {});
            for_each_in_parallel(batch.size(), threads, [&](std::size_t index) {
                if (const Result<void> read = check(*batch[index]); !read) batch[index]->mistake = read.error();
            });
            for (const CheckedFile* checked : batch) move_past(*checked, ready);
        }
        std::vector<Error> mistakes;
        for (const CheckedFile* checked : in_order_) {
            if (checked->mistake) mistakes.push_back(*checked->mistake);
        }
        return mistakes;
    }

private:
    static bool reaches_the_reader(const ContentFile& file) {
        const bool cooked = file.only_in_base ? file.base->cooked : cook::is_cooked(file);
        return !cooked && file.status.size <= max_checked_file_size;
    }

    void add(const ContentFile& file) {
        const bool named = has_extension_of(file.address, ".prefab") || has_extension_of(file.address, ".scene");
        if (!named || !reaches_the_reader(file)) return;
        in_order_.push_back(&files_.emplace(file.address, CheckedFile{&file}).first->second);
    }

    void link(CheckedFile& checked) {
        for (const Edge& edge : checked.file->edges) {
            const auto need = edge.kind == EdgeKind::need ? files_.find(edge.target) : files_.end();
            if (need == files_.end()) continue;
            checked.needs.push_back(&need->second);
            ++checked.needs_unread;
            need->second.dependants.push_back(&checked);
            ++need->second.dependants_unread;
        }
    }

    void move_past(const CheckedFile& checked, std::vector<CheckedFile*>& ready) {
        for (CheckedFile* dependant : checked.dependants) {
            if (--dependant->needs_unread == 0) ready.push_back(dependant);
        }
        for (CheckedFile* need : checked.needs) {
            if (--need->dependants_unread != 0) continue;
            need->tree.reset();
            kept_bytes_ -= need->tree_bytes;
        }
    }

    Result<void> check(CheckedFile& checked) {
        // One that cannot be read fails the build when it is packed.
        const Result<Bytes> bytes = read_source(*checked.file);
        if (!bytes || is_another_engines(bytes->text())) return {};
        pf::Origin origin = pf::origin_of(checked.file->address, bytes->text());
        Result<pf::Json> document = pf::parse_document(origin);
        if (!document) return checked.has_syntax_warning ? Result<void>{} : document.error();

        const bool is_scene = has_extension_of(checked.file->address, ".scene");
        BuildHost host{*checked.file, files_};
        Result<pf::Draft> draft =
            (is_scene ? pf::draft_scene : pf::draft_prefab)(*std::move(document), std::move(origin), &host);
        if (!draft) return draft.error();
        for (const pf::Base& base : draft->bases) {
            if (!has_extension_of(base.address, ".scene")) continue;
            return draft->origin.mistake({}, pf::in_quotes(base.address) + " is a scene, where a prefab is expected");
        }
        if (is_scene) return check_instances(*draft);
        if (!knows_bases_of(*draft, draft->trees.front())) return {};
        auto tree = pf::compose_prefab<CheckedModel>(*draft);
        if (!tree) return tree.error();
        if (checked.dependants.empty() || kept_bytes_ + draft->bytes > max_bytes_of_kept_bases) return {};
        kept_bytes_ += checked.tree_bytes = draft->bytes;
        checked.tree = std::make_shared<pf::Tree<CheckedModel::Node>>(*std::move(tree));
        return {};
    }

    CheckedFiles files_;
    std::vector<CheckedFile*> in_order_;
    std::atomic<std::uint64_t> kept_bytes_{0};
};

}  // namespace

std::vector<Error> check_prefabs(const Survey& survey, const Parallelism& threads) {
    std::vector<Error> mistakes = PrefabChecker{survey}.run(threads);
    if (mistakes.empty()) return mistakes;
    const PatternSet allowed{survey.config.allow_missing};
    std::erase_if(mistakes,
                  [&](const Error& mistake) { return allowed.last_list_matching(mistake.address()).has_value(); });
    return mistakes;
}

}  // namespace larder::internal
