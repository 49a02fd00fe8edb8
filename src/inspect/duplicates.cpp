#include "inspect/duplicates.hpp"

namespace larder::internal::inspect {

std::uint64_t Duplicates::wasted() const {
    std::uint64_t total = 0;
    for (const DuplicateGroup& group : groups) total += group.wasted;
    return total;
}

std::optional<std::uint64_t> Duplicates::download_saving() const {
    std::optional<std::uint64_t> total;
    for (const DuplicateGroup& group : groups) {
        if (group.download_saving) total = total.value_or(0) + *group.download_saving;
    }
    return total;
}

}  // namespace larder::internal::inspect
