#include "assets/mounts/miss.hpp"

#include "assets/mounts/library.hpp"
#include "assets/support/error_access.hpp"

namespace larder::internal::assets {

Error Miss::error(const std::weak_ptr<const Library>& library, std::string_view address) {
    Error error{ErrorCode::not_found, {}, std::string{address}};
    detail::ErrorAccess::set_late_reason(error, std::make_shared<Miss>(library, address));
    return error;
}

std::shared_ptr<Miss> Miss::unexplained_in(const Error& error) noexcept {
    auto miss = std::static_pointer_cast<Miss>(detail::ErrorAccess::late_reason(error));
    return miss && !miss->explained_ ? miss : nullptr;
}

Miss::Miss(const std::weak_ptr<const Library>& library, std::string_view address)
    : library_(library), address_(address) {
    if (const auto mounts = library.lock()) changes_ = mounts->suggestions().changes();
}

bool Miss::explain_some() {
    if (explained_) return true;
    const std::lock_guard lock{mutex_};
    if (const auto library = explained_ ? nullptr : library_.lock()) {
        std::optional<std::string> text = library->suggestions().try_explain(*library->share(), address_, changes_);
        if (!text) return false;
        text_ = *std::move(text);
    }
    explained_ = true;
    return true;
}

std::string Miss::text() {
    while (!explain_some()) continue;
    return text_;
}

}  // namespace larder::internal::assets
