#pragma once

#include <larder/assets/detail/erased_loader.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::detail {

struct PartRequest {
    const void* whole;
    std::string_view name;
};

/// For the `finish` of a part.
PartRequest part_request(FinishContext& context) noexcept;

Error no_such_part(std::string_view name, const std::vector<std::string>& choices);

/// A part is an asset with no file, whose one need is the whole.
template <class Part, class Whole, class Pick, class Names>
std::shared_ptr<Loader> make_part_loader(Pick pick, Names names) {
    static_assert(std::is_invocable_r_v<std::optional<Part>, Pick&, const Whole&, std::string_view>,
                  "pick takes the whole asset and a name, and returns a std::optional of the part");
    static_assert(std::is_invocable_r_v<std::vector<std::string>, Names&, const Whole&>,
                  "names takes the whole asset, and returns a std::vector<std::string>");
    const auto decode = [](DecodeContext&) { return NoFinish{}; };
    auto finish = [pick = std::move(pick), names = std::move(names)](NoFinish&,
                                                                     FinishContext& context) mutable -> Step<Part> {
        const PartRequest request = part_request(context);
        const Whole& whole = *static_cast<const Whole*>(request.whole);
        if (std::optional<Part> part = pick(whole, request.name)) return *std::move(part);
        return no_such_part(request.name, names(whole));
    };
    auto loader = std::make_shared<TypedLoader<Part, decltype(decode), decltype(finish)>>(decode, std::move(finish));
    loader->whole = type_id<Whole>();
    return loader;
}

}  // namespace larder::detail
