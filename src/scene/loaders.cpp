#include <larder/scene/loaders.hpp>

#include "scene/compose.hpp"

#include <larder/assets/assets.hpp>

namespace larder {
namespace {

using internal::prefab_format::Draft;
using internal::prefab_format::Held;
using internal::prefab_format::Host;
using internal::prefab_format::Json;
using internal::prefab_format::Origin;
using internal::scene::add_next_instance;
using internal::scene::make_prefab;
using internal::scene::make_scene;
using internal::scene::SceneData;
using Drafter = Result<Draft> (*)(Json, Origin, Host*);

/// Makes the file's references needs of the asset that is loading.
class LoadingHost final : public Host {
public:
    /// The prefabs that a file names are ready only in a `finish` step.
    LoadingHost(DecodeContext& context, bool finish_follows) : context_(context), finish_follows_(finish_follows) {}

    Result<std::string> resolve(std::string_view reference) override { return context_.resolve(reference); }
    Held need(std::string_view reference) override { return std::make_shared<Need<>>(context_.need(reference)); }
    Held need_prefab(std::string_view reference) override {
        return std::make_shared<Need<Prefab>>(context_.need<Prefab>(reference));
    }
    bool can_load_prefabs() const override { return finish_follows_; }
    bool cancelled() const override { return context_.cancelled(); }

private:
    DecodeContext& context_;
    bool finish_follows_;
};

/// What `decode` hands to `finish`. A large one is freed on a worker, however the load ends.
struct Decoded {
    struct Parts {
        Draft draft;
        SceneData scene{};  ///< The instances so far.
    };

    explicit Decoded(Draft made) : parts(std::make_shared<Parts>(Parts{std::move(made)})) {}
    Decoded(Decoded&&) noexcept = default;
    Decoded& operator=(Decoded&&) = delete;
    ~Decoded() {
        constexpr std::size_t large_file = std::size_t{8} << 10U;
        if (parts && parts->draft.origin.text.size() > large_file) detail::free_on_worker(std::move(parts));
    }

    std::shared_ptr<Parts> parts;
};

Result<Decoded> decode_file(DecodeContext& context, Drafter make_draft) {
    Origin origin = internal::prefab_format::origin_of(std::string{context.address()}, context.bytes().text());
    Result<Json> document = parse_document(origin);
    if (!document) return document.error();
    LoadingHost host{context, true};
    Result<Draft> draft = make_draft(*std::move(document), std::move(origin), &host);
    if (!draft) return draft.error();
    context.set_cost(draft->bytes + context.bytes().size());
    return Decoded{*std::move(draft)};
}

Result<Draft> draft_document(Json document, DecodeContext* context, Drafter make_draft) {
    if (context == nullptr) return make_draft(std::move(document), {}, nullptr);
    LoadingHost host{*context, false};
    return make_draft(std::move(document), {std::string{context->address()}}, &host);
}

Step<Prefab> finish_prefab(Decoded& decoded, FinishContext& context) {
    Result<Prefab> prefab = make_prefab(decoded.parts->draft);
    context.set_cost(decoded.parts->draft.bytes);
    return prefab;
}

Step<Scene> finish_scene(Decoded& decoded, FinishContext& context) {
    auto& [draft, scene] = *decoded.parts;
    while (scene.instances.size() < draft.trees.size()) {
        if (const Result<void> added = add_next_instance(draft, scene); !added) return added.error();
        if (context.time_left() <= std::chrono::nanoseconds{}) return again;
    }
    context.set_cost(draft.bytes);
    return make_scene(draft, std::move(scene));
}

}  // namespace

Result<Prefab> Prefab::from_json(Json document, DecodeContext* context) {
    Result<Draft> draft = draft_document(std::move(document), context, internal::prefab_format::draft_prefab);
    if (!draft) return draft.error();
    Result<Prefab> prefab = make_prefab(*draft);
    if (context != nullptr) context->set_cost(draft->bytes);
    return prefab;
}

Result<Scene> Scene::from_json(Json document, DecodeContext* context) {
    Result<Draft> draft = draft_document(std::move(document), context, internal::prefab_format::draft_scene);
    if (!draft) return draft.error();
    SceneData scene;
    while (scene.instances.size() < draft->trees.size()) {
        if (const Result<void> added = add_next_instance(*draft, scene); !added) return added.error();
    }
    if (context != nullptr) context->set_cost(draft->bytes);
    return make_scene(*draft, std::move(scene));
}

void add_scene_loaders(Assets& assets) {
    assets.add_loader<Prefab>(
        "**/*.prefab",
        [](DecodeContext& context) { return decode_file(context, internal::prefab_format::draft_prefab); },
        finish_prefab);
    assets.add_loader<Scene>(
        "**/*.scene", [](DecodeContext& context) { return decode_file(context, internal::prefab_format::draft_scene); },
        finish_scene);
}

}  // namespace larder
