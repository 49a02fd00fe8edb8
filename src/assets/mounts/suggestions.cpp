#include "assets/mounts/suggestions.hpp"

namespace larder::internal::assets {

std::optional<std::string> Suggestions::try_explain(const Setup& setup, std::string_view address,
                                                    std::uint64_t changes) {
    const std::lock_guard lock{mutex_};
    if (!index_ || changes_in_index_ < changes) {
        changes_in_index_ = changes_;
        index_.emplace();
        for (const auto& mount : setup.stack().mounts()) {
            // The caller may be the very code that is opening a mount, so none is waited for.
            if (!mount->settled()) {
                note_change();
            } else if (const std::shared_ptr<Source>& source = mount->source()) {
                index_->add(*source);
            }
        }
    }
    if (!index_->prepare_some()) return std::nullopt;
    return index_->not_found(address).reason();
}

}  // namespace larder::internal::assets
