#include "content/advice.hpp"

#include "content/resolve.hpp"
#include "content/scanners/built_in.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

std::vector<ContentFile> files_called(std::vector<std::string> addresses) {
    std::ranges::sort(addresses);
    std::vector<ContentFile> files(addresses.size());
    for (std::size_t file = 0; file < files.size(); ++file) files[file].address = std::move(addresses[file]);
    return files;
}

}  // namespace

bool may_hold_unread_references(std::string_view address) {
    return !is_plain_media(address) && !is_named_as_known_format(address);
}

Advisor::Advisor(std::vector<std::string> addresses) : files_(files_called(std::move(addresses))), index_(files_) {}

std::vector<std::string> Advisor::meant_by(std::string_view from, std::string_view reference) const {
    constexpr std::size_t most = 5;
    std::vector<std::string> addresses;
    for (const std::uint32_t file : likely_meanings(index_, from, reference, most))
        addresses.push_back(files_[file].address);
    return addresses;
}

}  // namespace larder::internal
