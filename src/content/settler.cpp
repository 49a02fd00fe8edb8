#include "content/settler.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

/// Null stands for a file that is not there.
bool same_state(const ContentFile* left, const ContentFile* right) {
    if (left == nullptr || right == nullptr) return left == right;
    return left->status == right->status && left->path == right->path;
}

/// Looks up ascending addresses in a sorted listing.
struct ListingCursor {
    std::span<const ContentFile> rest;

    const ContentFile* take(const std::string& address) {
        while (!rest.empty() && rest[0].address < address) rest = rest.subspan(1);
        if (rest.empty() || rest[0].address != address) return nullptr;
        return std::exchange(rest, rest.subspan(1)).data();
    }
};

}  // namespace

std::vector<std::string> Settler::observe(std::vector<ContentFile> listing) {
    std::vector<std::string> changed;
    std::vector<const ContentFile*> next;
    ListingCursor settled{settled_};
    ListingCursor previous{previous_};
    ListingCursor current{listing};
    while (!settled.rest.empty() || !current.rest.empty()) {
        const bool settled_first =
            current.rest.empty() || (!settled.rest.empty() && settled.rest[0].address < current.rest[0].address);
        const std::string& address = (settled_first ? settled : current).rest[0].address;
        const ContentFile* state = settled.take(address);
        const ContentFile* now = current.take(address);
        if (!same_state(now, state) && same_state(now, previous.take(address))) {
            changed.push_back(address);
            state = now;
        }
        if (state != nullptr) next.push_back(state);
    }
    if (!changed.empty()) {
        std::vector<ContentFile> files;
        files.reserve(next.size());
        for (const ContentFile* file : next) files.push_back(*file);
        settled_ = std::move(files);
    }
    previous_ = std::move(listing);
    return changed;
}

}  // namespace larder::internal
