#include <larder/assets/detail/part_loader.hpp>

#include "assets/access.hpp"
#include "assets/workers/job.hpp"
#include "core/suggest.hpp"

namespace larder::detail {

PartRequest part_request(FinishContext& context) noexcept {
    internal::assets::Job& job = Access::job(context);
    const internal::assets::Wanted& whole = job.work->needs->wanted().front();
    return {whole.target->value, job.record->address().substr(whole.address.size() + 1)};
}

Error no_such_part(std::string_view name, const std::vector<std::string>& choices) {
    constexpr std::size_t most_shown = 32;
    std::string reason = "no such part";
    if (choices.empty()) return {ErrorCode::not_found, reason + "; the file has none"};
    const std::vector<std::string_view> words(choices.begin(), choices.end());
    if (const std::string_view meant = internal::closest_word(name, words); !meant.empty()) {
        reason.append("; did you mean \"").append(meant).append("\"? The choices are ");
    } else {
        reason += "; the choices are ";
    }
    for (std::size_t shown = 0; shown < std::min(choices.size(), most_shown); ++shown) {
        reason.append(shown > 0 ? ", \"" : "\"").append(choices[shown]).append("\"");
    }
    if (choices.size() > most_shown) reason += " and " + std::to_string(choices.size() - most_shown) + " more";
    return {ErrorCode::not_found, std::move(reason)};
}

}  // namespace larder::detail
