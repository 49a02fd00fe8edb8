#pragma once

#include <larder/assets/loader.hpp>
#include <larder/core/guarded.hpp>

#include <memory_resource>
#include <type_traits>
#include <vector>

namespace larder::detail {

/// A loader with its types erased. Objects are allocated from `memory`, and freed by the matching `destroy`.
class Loader {
public:
    Loader(TypeId made, bool has_finish) noexcept : type(made), two_steps(has_finish) {}
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    virtual ~Loader() = default;

    /// Gives the asset itself unless `two_steps`.
    virtual Result<void*> decode(DecodeContext& context) const noexcept = 0;
    /// Gives null to be called again.
    virtual Result<void*> finish(void* decoded, FinishContext& context) noexcept = 0;
    virtual void destroy_decoded(void* decoded) const noexcept = 0;
    virtual void destroy_asset(void* asset) const noexcept = 0;

    const TypeId type;
    const bool two_steps;
    std::pmr::memory_resource* memory = nullptr;
    TypeId whole{};  ///< Set if it serves parts of an asset of this type.
};

struct NoFinish {};

template <class T>
struct ValueOf {
    using Type = T;
};
template <class T>
struct ValueOf<Result<T>> {
    using Type = T;
};

template <class T>
inline constexpr bool is_plain_buffer = std::is_same_v<T, Bytes> || std::is_same_v<T, std::string>;
template <class Item>
inline constexpr bool is_plain_buffer<std::vector<Item>> =
    std::is_trivially_destructible_v<Item> && !std::is_same_v<Item, bool>;

template <class T, class Decode, class Finish>
class TypedLoader final : public Loader {
    static_assert(std::is_invocable_v<const Decode&, DecodeContext&>,
                  "decode takes a larder::DecodeContext& and is const, since several workers call it at once");
    static constexpr bool has_finish = !std::is_same_v<Finish, NoFinish>;
    using Returned = typename ValueOf<std::invoke_result_t<const Decode&, DecodeContext&>>::Type;
    using Decoded = std::conditional_t<has_finish, Returned, T>;
    static_assert(!has_finish || std::is_invocable_r_v<Step<T>, Finish&, Decoded&, FinishContext&>,
                  "finish takes what decode made and a larder::FinishContext&, and returns a larder::Step<T>");

public:
    TypedLoader(Decode decode_step, Finish finish_step)
        : Loader(type_id<T>(), has_finish), decode_(std::move(decode_step)), finish_(std::move(finish_step)) {}

    Result<void*> decode(DecodeContext& context) const noexcept override {
        return guarded<Result<void*>>([&] { return box<Decoded>(decode_(context)); });
    }

    Result<void*> finish([[maybe_unused]] void* decoded, [[maybe_unused]] FinishContext& context) noexcept override {
        if constexpr (has_finish) {
            return guarded<Result<void*>>([&]() -> Result<void*> {
                Step<T> step = finish_(*static_cast<Decoded*>(decoded), context);
                if (!step.outcome()) return nullptr;
                return box<T>(std::move(*step.outcome()));
            });
        } else {
            return decoded;
        }
    }

    void destroy_decoded(void* decoded) const noexcept override { unbox<Decoded>(decoded); }
    void destroy_asset(void* asset) const noexcept override { unbox<T>(asset); }

private:
    template <class Object>
    Result<void*> box(Result<Object> made) const {
        if (!made) return made.error();
        const auto give_back = [this](void* block) { memory->deallocate(block, sizeof(Object), alignof(Object)); };
        std::unique_ptr<void, decltype(give_back)> block{memory->allocate(sizeof(Object), alignof(Object)), give_back};
        ::new (block.get()) Object(std::move(*made));
        return block.release();
    }

    template <class Object>
    void unbox(void* object) const noexcept {
        if constexpr (is_plain_buffer<Object>) {
            constexpr std::size_t large = std::size_t{64} << 10U;
            auto& buffer = *static_cast<Object*>(object);
            if (buffer.size() * sizeof(*buffer.data()) >= large) larder::free_on_worker(std::move(buffer));
        }
        std::destroy_at(static_cast<Object*>(object));
        memory->deallocate(object, sizeof(Object), alignof(Object));
    }

    Decode decode_;
    Finish finish_;
};

}  // namespace larder::detail
