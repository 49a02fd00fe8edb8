#pragma once

#include <larder/assets/need.hpp>
#include <larder/core/source.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace larder {

namespace internal::assets {
struct Job;
}

namespace detail {

template <class T>
TypeId type_or_any() noexcept {
    if constexpr (std::is_void_v<T>) {
        return {};
    } else {
        return type_id<T>();
    }
}

void free_on_worker(std::shared_ptr<const void> garbage) noexcept;

}  // namespace detail

struct LoaderOptions {
    /// Whether a need or group member that the glob matches takes this type when nobody chooses one. Turn it off
    /// for a second way to load the same files, such as a linear texture beside the usual one.
    bool default_type = true;

    /// If set, it takes only assets whose `Source::type` is this, and there it wins over loaders that name no source.
    /// Such a loader gives no default type.
    TypeId source{};
};

struct NeedOptions {
    /// If it cannot be loaded, the dependant goes on and sees it as absent.
    bool optional = false;
};

/// What `decode` works with. Valid during that call, on its thread.
///
/// A *reference* is text as written in the file. If the source lists it among the file's edges it leads where that
/// edge does; otherwise it is relative to the file's folder, or to the root with a leading `/`.
class DecodeContext {
public:
    DecodeContext(const DecodeContext&) = delete;
    DecodeContext& operator=(const DecodeContext&) = delete;

    std::string_view address() const noexcept;

    /// The whole file. Copy the `Bytes` to keep them; that copies no data.
    const Bytes& bytes() const noexcept;

    /// The file as text, without a UTF-8 byte order mark. Line ends are left as they are.
    std::string_view text() const noexcept;

    /// What the source says of the file, such as the `format` that it was cooked to.
    const AssetInfo& info() const noexcept;

    /// The references that the source found in the file. Its needs load unless they are declined.
    std::span<const Edge> edges() const noexcept;

    /// Chooses the type of a need, or adds one. It is ready by `finish`, and fails this asset if it fails.
    template <class T = void>
    Need<T> need(std::string_view reference, const NeedOptions& options = {}) {
        return Need<T>{add_need(reference, detail::type_or_any<T>(), options)};
    }

    /// Leaves out a need that the source listed.
    void decline(std::string_view reference);

    /// The address that a reference leads to, with its `#part` if a loader serves that. A stale one fails with
    /// `not_found`.
    Result<std::string> resolve(std::string_view reference) const;

    /// Reads another file now, and blocks. When that file is reloaded, so is this asset. If the bytes have to be
    /// fetched first it fails with `would_block`: return at once, and `decode` is called again when they are here.
    Result<Bytes> read(std::string_view reference);

    /// Whether nobody wants the result any more. A long `decode` should look now and then, and return any error.
    bool cancelled() const noexcept;

    /// States the bytes that the decoded data, and later the asset, take. The default is the file's size.
    void set_cost(std::uint64_t bytes) noexcept;

    /// The resource that `Assets` was given.
    std::pmr::memory_resource* memory() const noexcept;

    /// The mount that the file came from. A loader with `LoaderOptions::source` gets the asset's `AssetInfo::origin`,
    /// which is the source of that type even if the mount wraps it.
    Source& source() const noexcept;

private:
    friend detail::Access;
    explicit DecodeContext(internal::assets::Job& job) noexcept : job_(job) {}
    std::shared_ptr<detail::NeedCell> add_need(std::string_view reference, TypeId type, const NeedOptions& options);

    internal::assets::Job& job_;
};

/// What `finish` works with. Valid during that call, on the owner thread.
class FinishContext {
public:
    FinishContext(const FinishContext&) = delete;
    FinishContext& operator=(const FinishContext&) = delete;

    std::string_view address() const noexcept;

    /// A need by its reference. Absent if there is none, or none of that type.
    template <class T = void>
    Need<T> need(std::string_view reference) {
        return Need<T>{find_need(reference, detail::type_or_any<T>())};
    }

    /// What remains of this update's budget, to size a slice of work; the maximum when there is no budget.
    std::chrono::nanoseconds time_left() const noexcept;

    /// States the bytes that the finished asset takes, if they differ from the decoded data's.
    void set_cost(std::uint64_t bytes) noexcept;

private:
    friend detail::Access;
    explicit FinishContext(internal::assets::Job& job) noexcept : job_(job) {}
    std::shared_ptr<detail::NeedCell> find_need(std::string_view reference, TypeId type);

    internal::assets::Job& job_;
};

/// Returned from `finish` to be called again: in this update if it has a budget and some is left, else in the next.
struct Again {};
inline constexpr Again again{};

/// What `finish` gives: the asset, an `Error`, a `Result` of the asset, or `again`.
template <class T>
class [[nodiscard]] Step {
public:
    Step(Again /*unused*/) noexcept {}
    template <class U = T>
        requires(std::is_convertible_v<U, Result<T>> && !std::is_same_v<std::remove_cvref_t<U>, Again> &&
                 !std::is_same_v<std::remove_cvref_t<U>, Step>)
    Step(U&& outcome) : outcome_(std::in_place, std::forward<U>(outcome)) {}

    /// Empty for `again`.
    std::optional<Result<T>>& outcome() noexcept { return outcome_; }

private:
    std::optional<Result<T>> outcome_;
};

/// Hands a large plain buffer to a worker to free, so that it costs the frame nothing. Call it from `finish`, an
/// asset's destructor or a callback; anywhere else the buffer is freed at once.
template <class Buffer>
    requires(!std::is_lvalue_reference_v<Buffer>)
void free_on_worker(Buffer&& buffer) {
    detail::free_on_worker(std::make_shared<Buffer>(std::forward<Buffer>(buffer)));
}

}  // namespace larder
