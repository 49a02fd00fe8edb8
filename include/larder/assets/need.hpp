#pragma once

#include <larder/assets/handle.hpp>

#include <memory>
#include <type_traits>

namespace larder {

namespace detail {

/// Made on a worker, and pointed at its asset by the owner.
struct NeedCell {
    NeedCell() = default;
    NeedCell(const NeedCell&) = delete;
    NeedCell& operator=(const NeedCell&) = delete;
    ~NeedCell() {
        if (slot != nullptr) drop_need(*slot);
    }

    void point_at(Slot& target) noexcept {
        target.counts.fetch_add(Slot::one_need, std::memory_order_relaxed);
        slot = &target;
    }

    Slot* slot = nullptr;
};

AnyHandle handle_of(Slot* slot);

}  // namespace detail

/// How an asset reaches another that it needs. A loader gets one from its context and may store it in the asset.
/// It is usable from `finish` on, and follows reloads. `Need<>` has whichever type the loaders' globs give.
/// Any thread may copy and drop it; the members belong to the owner thread.
template <class T = void>
class Need {
public:
    Need() noexcept = default;

    /// Null if the reference was already stale when packed, or if an optional need failed.
    const T* get() const noexcept { return static_cast<const T*>(slot() != nullptr ? slot()->value : nullptr); }
    explicit operator bool() const noexcept { return get() != nullptr; }

    /// As `get`, but aborts where that gives null.
    const T* operator->() const noexcept {
        if (get() == nullptr) {
            detail::abort_with(
                "used an absent need (its file or field is missing, or it was optional and failed, or "
                "its loader is still in decode) of type ",
                std::string{type_id<T>().name});
        }
        return get();
    }
    std::add_lvalue_reference_t<const T> operator*() const noexcept { return *operator->(); }

    /// The same need with a type; absent if it has another.
    template <class U>
    Need<U> as() const noexcept {
        return Need<U>{slot() != nullptr && slot()->type == type_id<U>().hash ? cell_ : nullptr};
    }

    /// A request of the game's own for the same asset, which also tells why an optional need failed.
    auto handle() const {
        if constexpr (std::is_void_v<T>) {
            return detail::handle_of(slot());
        } else {
            return detail::handle_of(slot()).template as<T>();
        }
    }

private:
    template <class>
    friend class Need;
    friend class DecodeContext;
    friend class FinishContext;

    explicit Need(std::shared_ptr<detail::NeedCell> cell) noexcept : cell_(std::move(cell)) {}
    detail::Slot* slot() const noexcept { return cell_ ? cell_->slot : nullptr; }

    std::shared_ptr<detail::NeedCell> cell_;
};

}  // namespace larder
