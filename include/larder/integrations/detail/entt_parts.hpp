#pragma once

#include <larder/scene/prefab.hpp>

#include <entt/entity/registry.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace larder::detail {

/// Where an instance keeps a component that owns memory while the instance is idle.
struct EnttSpare {
    explicit EnttSpare(const void* given) noexcept : storage(given) {}
    EnttSpare(const EnttSpare&) = delete;
    EnttSpare& operator=(const EnttSpare&) = delete;
    virtual ~EnttSpare() = default;

    const void* storage;  ///< Tells its type.
};

using EnttSparePtr = std::unique_ptr<EnttSpare>;

/// One component of one node, already read from its JSON.
class EnttPart {
public:
    explicit EnttPart(bool owns_memory) noexcept : buffered(owns_memory) {}
    EnttPart(const EnttPart&) = delete;
    EnttPart& operator=(const EnttPart&) = delete;
    virtual ~EnttPart() = default;

    virtual void refill(EnttSparePtr& place) const = 0;
    virtual void give(entt::entity entity, const EnttSparePtr* spares) const = 0;
    virtual void take_back(entt::entity entity, const EnttSparePtr& place) const = 0;

    const bool buffered;
    std::size_t node = 0;
    std::size_t spare = 0;  ///< If `buffered`.
};

template <class T>
class TypedEnttPart final : public EnttPart {
    static_assert(std::is_copy_constructible_v<T>, "each instance gets a copy of the component");
    static constexpr bool owns_memory =
        !std::is_trivially_copyable_v<T> && !std::is_empty_v<T> && std::is_copy_assignable_v<T>;

public:
    TypedEnttPart(entt::registry& registry, T value)
        : EnttPart(owns_memory), storage_(registry.storage<T>()), value_(std::move(value)) {}

    void refill([[maybe_unused]] EnttSparePtr& place) const override {
        if constexpr (owns_memory) {
            if (holds_ours(place)) {
                value_in(place) = value_;
            } else {
                place = std::make_unique<Spare>(&storage_, value_);
            }
        }
    }

    // A listener may have added a default of the component already.
    void give(entt::entity entity, [[maybe_unused]] const EnttSparePtr* spares) const override {
        if (storage_.contains(entity)) storage_.erase(entity);
        if constexpr (std::is_empty_v<T>) {
            storage_.emplace(entity);
        } else if constexpr (owns_memory) {
            storage_.emplace(entity, std::move(value_in(spares[spare])));
        } else {
            storage_.emplace(entity, value_);
        }
    }

    void take_back([[maybe_unused]] entt::entity entity, [[maybe_unused]] const EnttSparePtr& place) const override {
        if constexpr (owns_memory) {
            // Whoever listens for the component's end must find it whole.
            if constexpr (requires { storage_.on_destroy(); }) {
                if (!storage_.on_destroy().empty()) return;
            }
            if (holds_ours(place) && storage_.contains(entity)) value_in(place) = std::move(storage_.get(entity));
        }
    }

private:
    struct Spare final : EnttSpare {
        Spare(const void* given, T first) : EnttSpare(given), value(std::move(first)) {}
        T value;
    };

    bool holds_ours(const EnttSparePtr& place) const noexcept { return place && place->storage == &storage_; }
    static T& value_in(const EnttSparePtr& place) noexcept { return static_cast<Spare&>(*place).value; }

    entt::registry::storage_for_type<T>& storage_;
    T value_;
};

/// The blueprint of the EnTT adapter.
struct EnttPlan {
    const Prefab* prefab = nullptr;
    entt::sparse_set* links = nullptr;  ///< The storage of `EnttNode`.
    std::vector<std::unique_ptr<EnttPart>> parts{};
    std::vector<const EnttPart*> buffered{};
    std::vector<std::size_t> inactive{};  ///< Nodes, ascending.

    void add(std::size_t node, std::unique_ptr<EnttPart> part) {
        part->node = node;
        part->spare = buffered.size();
        if (part->buffered) buffered.push_back(part.get());
        parts.push_back(std::move(part));
    }
};

}  // namespace larder::detail
