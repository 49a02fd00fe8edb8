#pragma once

#include <larder/assets/detail/erased_loader.hpp>
#include <larder/core/guarded.hpp>
#include <larder/pool/pool.hpp>
#include <larder/scene/detail/backend.hpp>
#include <larder/scene/prefab.hpp>

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace larder::detail {

template <class Adapter>
class TypedBackend final : public Backend {
    static_assert(
        requires(Adapter& given, const Prefab& prefab) { given.prepare(prefab); },
        "an adapter needs prepare(const larder::Prefab&)");

public:
    using Blueprint = typename ValueOf<decltype(std::declval<Adapter&>().prepare(std::declval<const Prefab&>()))>::Type;

private:
    static auto create(Adapter& given, const Blueprint& blueprint) {
        if constexpr (requires { given.create(blueprint); }) {
            return given.create(blueprint);
        } else {
            static_assert(!requires { &Adapter::create; }, "create takes a const Blueprint&");
            return blueprint;
        }
    }

public:
    using Object = typename ValueOf<decltype(create(std::declval<Adapter&>(), std::declval<const Blueprint&>()))>::Type;

    struct Entry {
        ErasedBlueprint own{};  // Null for the pool's. First, so that it outlives the object.
        SceneMember member{};
        Object object;
        bool activated = false;  // So that `deactivate` is never called without `activate`.
    };

    explicit TypedBackend(Adapter&& given) : adapter(std::move(given)) {}

    Result<ErasedBlueprint> prepare(const Prefab& prefab) noexcept override {
        struct Prepared {
            Prefab prefab;
            std::optional<Blueprint> blueprint{};
        };
        return guarded<Result<ErasedBlueprint>>([&]() -> Result<ErasedBlueprint> {
            const auto prepared = std::make_shared<Prepared>(Prepared{prefab});
            Result<Blueprint> made = adapter.prepare(std::as_const(prepared->prefab));
            if (!made) return made.error();
            return ErasedBlueprint{prepared, &prepared->blueprint.emplace(std::move(*made))};
        });
    }

    std::unique_ptr<InstancePool> make_pool(ErasedBlueprint blueprint, const PoolOptions& options,
                                            Report report) override {
        return std::make_unique<Instances>(adapter, std::move(blueprint), options, std::move(report));
    }

    Adapter adapter;

private:
    class Instances;
};

template <class Adapter>
class TypedBackend<Adapter>::Instances final : public InstancePool {
public:
    Instances(Adapter& given, ErasedBlueprint blueprint, const PoolOptions& options, Report report)
        : adapter_(given),
          blueprint_(std::move(blueprint)),
          report_(std::move(report)),
          pool_([this] { return make_entry(); }, options,
                {.on_release = [this](Entry& entry, PoolId id) { put_away(entry, id); },
                 .on_destroy = [this](Entry& entry) { attempt([&] { destroy(entry.object); }); }}) {}

    AnyPool& objects() noexcept override { return pool_; }
    std::uint32_t tag() const noexcept override { return pool_.tag(); }

    void* object(PoolId id) noexcept override {
        Entry* entry = pool_.get(id);
        return entry != nullptr ? std::addressof(entry->object) : nullptr;
    }

    PoolId spawn(ErasedBlueprint own, std::optional<Duration> lifetime, SceneMember* scene) override {
        if (!blueprint_) incoming_ = own.get();
        const PoolId id = pool_.acquire({.lifetime = lifetime});
        if (!id) return id;
        Entry& entry = *pool_.get(id);
        if (scene != nullptr) entry.member.join(*scene, id);
        entry.own.swap(own);
        const bool started = attempt([&] {
            reset(entry.object, as_blueprint(entry.own ? entry.own.get() : blueprint_.get()));
            if (!pool_.contains(id)) return;
            entry.activated = true;
            activate(entry.object, id);
        });
        if (started) return id;
        pool_.release(id);
        return IdParts::refusal(PoolFault::factory_refused);
    }

private:
    struct TaggedPool : Pool<Entry> {
        using Pool<Entry>::Pool;
        std::uint32_t tag() const noexcept { return this->core().slots().tag(); }
    };

    static const Blueprint& as_blueprint(const void* erased) noexcept { return *static_cast<const Blueprint*>(erased); }

    template <class Hook>
    bool attempt(Hook hook) {
        const Result<void> outcome = guarded<Result<void>>([&] {
            hook();
            return Result<void>{};
        });
        if (!outcome) report_(refusal.emplace(outcome.error()));
        return static_cast<bool>(outcome);
    }

    std::optional<Entry> make_entry() {
        const Blueprint& blueprint = as_blueprint(blueprint_ ? blueprint_.get() : incoming_);
        Result<Object> made = guarded<Result<Object>>([&] { return create(adapter_, blueprint); });
        if (made) return Entry{.object = std::move(*made)};
        report_(refusal.emplace(made.error()));
        return std::nullopt;
    }

    void put_away(Entry& entry, PoolId id) {
        entry.member.leave();
        if (std::exchange(entry.activated, false)) attempt([&] { deactivate(entry.object, id); });
        // An idle object must not keep the assets of an override.
        if (entry.own && blueprint_ && attempt([&] { reset(entry.object, as_blueprint(blueprint_.get())); })) {
            entry.own.reset();
        }
    }

    void reset(Object& object, const Blueprint& blueprint) {
        if constexpr (requires { adapter_.reset(object, blueprint); }) {
            adapter_.reset(object, blueprint);
        } else {
            static_assert(
                !requires { &Adapter::reset; } && std::is_assignable_v<Object&, const Blueprint&>,
                "the adapter needs reset(Object&, const Blueprint&)");
            object = blueprint;
        }
    }

    void activate([[maybe_unused]] Object& object, [[maybe_unused]] PoolId id) {
        if constexpr (requires { adapter_.activate(object, id); }) {
            adapter_.activate(object, id);
        } else if constexpr (requires { adapter_.activate(object); } || requires { &Adapter::activate; }) {
            adapter_.activate(object);
        }
    }

    void deactivate([[maybe_unused]] Object& object, [[maybe_unused]] PoolId id) {
        if constexpr (requires { adapter_.deactivate(object, id); }) {
            adapter_.deactivate(object, id);
        } else if constexpr (requires { adapter_.deactivate(object); } || requires { &Adapter::deactivate; }) {
            adapter_.deactivate(object);
        }
    }

    void destroy([[maybe_unused]] Object& object) {
        if constexpr (requires { adapter_.destroy(object); } || requires { &Adapter::destroy; }) {
            adapter_.destroy(object);
        }
    }

    Adapter& adapter_;
    ErasedBlueprint blueprint_;
    const void* incoming_ = nullptr;
    Report report_;
    TaggedPool pool_;
};

}  // namespace larder::detail
