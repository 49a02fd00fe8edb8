#include <larder/scene/loaders.hpp>

#include "core/json_text.hpp"
#include "core/text.hpp"
#include "scene/compose.hpp"

#include <larder/assets/assets.hpp>

namespace larder {
namespace {

using internal::scene::Draft;
using internal::scene::DraftOptions;
using internal::scene::Json;
using internal::scene::Origin;
using Drafter = Result<Draft> (*)(Json, Origin, const DraftOptions&);

/// What `decode` hands to `finish`. A large draft is freed on a worker, however the load ends.
struct Decoded {
    explicit Decoded(Draft made) : draft(std::make_shared<Draft>(std::move(made))) {}
    Decoded(Decoded&&) noexcept = default;
    Decoded& operator=(Decoded&&) = delete;
    ~Decoded() {
        constexpr std::size_t large_file = std::size_t{8} << 10U;
        if (draft && draft->origin.text.size() > large_file) detail::free_on_worker(std::move(draft));
    }

    std::shared_ptr<Draft> draft;
};

Result<Decoded> decode_file(DecodeContext& context, Drafter make_draft) {
    Origin origin{std::string{context.address()}, internal::decode_text(context.bytes().text())};
    internal::blank_trailing_commas(origin.text);
    Result<Json> document = parse_document(origin);
    if (!document) return document.error();
    Result<Draft> draft = make_draft(*std::move(document), std::move(origin), {&context, true});
    if (!draft) return draft.error();
    context.set_cost(draft->bytes + context.bytes().size());
    return Decoded{*std::move(draft)};
}

Result<Draft> draft_document(Json document, DecodeContext* context, Drafter make_draft) {
    return make_draft(std::move(document), {context != nullptr ? std::string{context->address()} : ""}, {context});
}

Scene take_scene(Draft& draft) {
    using internal::scene::SceneData;
    return SceneData::seal(std::make_shared<SceneData>(std::move(draft.scene)));
}

Step<Prefab> finish_prefab(Decoded& decoded, FinishContext& context) {
    Result<Prefab> prefab = compose_prefab(*decoded.draft);
    context.set_cost(decoded.draft->bytes);
    return prefab;
}

Step<Scene> finish_scene(Decoded& decoded, FinishContext& context) {
    Draft& draft = *decoded.draft;
    while (draft.scene.instances.size() < draft.trees.size()) {
        if (const Result<void> added = compose_next_instance(draft); !added) return added.error();
        if (context.time_left() <= std::chrono::nanoseconds{}) return again;
    }
    context.set_cost(draft.bytes);
    return take_scene(draft);
}

}  // namespace

Result<Prefab> Prefab::from_json(Json document, DecodeContext* context) {
    Result<Draft> draft = draft_document(std::move(document), context, internal::scene::draft_prefab);
    if (!draft) return draft.error();
    Result<Prefab> prefab = compose_prefab(*draft);
    if (context != nullptr) context->set_cost(draft->bytes);
    return prefab;
}

Result<Scene> Scene::from_json(Json document, DecodeContext* context) {
    Result<Draft> draft = draft_document(std::move(document), context, internal::scene::draft_scene);
    if (!draft) return draft.error();
    while (draft->scene.instances.size() < draft->trees.size()) {
        if (const Result<void> added = compose_next_instance(*draft); !added) return added.error();
    }
    if (context != nullptr) context->set_cost(draft->bytes);
    return take_scene(*draft);
}

void add_scene_loaders(Assets& assets) {
    assets.add_loader<Prefab>(
        "**/*.prefab", [](DecodeContext& context) { return decode_file(context, internal::scene::draft_prefab); },
        finish_prefab);
    assets.add_loader<Scene>(
        "**/*.scene", [](DecodeContext& context) { return decode_file(context, internal::scene::draft_scene); },
        finish_scene);
}

}  // namespace larder
