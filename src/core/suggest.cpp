#include "core/suggest.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

constexpr std::ptrdiff_t neighbours_compared = 128;

/// Edits between two words, a swap of neighbours counting as one; anything over `limit` once it is passed.
std::size_t edit_distance(std::string_view left, std::string_view right, std::size_t limit) {
    while (!left.empty() && !right.empty() && ascii_lower(left[0]) == ascii_lower(right[0])) {
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    if (left.empty() || right.empty()) return left.size() + right.size();
    if (limit == 0 || std::max(left.size(), right.size()) - std::min(left.size(), right.size()) > limit) {
        return limit + 1;
    }
    std::size_t rest =
        std::min({edit_distance(left.substr(1), right.substr(1), limit - 1),
                  edit_distance(left.substr(1), right, limit - 1), edit_distance(left, right.substr(1), limit - 1)});
    if (left.size() > 1 && right.size() > 1 && ascii_lower(left[0]) == ascii_lower(right[1]) &&
        ascii_lower(left[1]) == ascii_lower(right[0])) {
        rest = std::min(rest, edit_distance(left.substr(2), right.substr(2), limit - 1));
    }
    return rest + 1;
}

bool less_ignoring_case(std::string_view left, std::string_view right) {
    const auto lower = [](char letter) { return ascii_lower(letter); };
    return std::ranges::lexicographical_compare(left, right, {}, lower, lower);
}

std::string_view stem_of(std::string_view address) {
    const std::string_view name = file_name_of(address);
    return name.substr(0, name.size() - extension_of(name).size());
}

/// How many characters two addresses share at their starts and at their ends.
std::ptrdiff_t shared_ends(std::string_view left, std::string_view right) {
    const auto same = [](char one, char other) { return ascii_lower(one) == ascii_lower(other); };
    return (std::mismatch(left.begin(), left.end(), right.begin(), right.end(), same).first - left.begin()) +
           (std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend(), same).first - left.rbegin());
}

template <class Sorted, class Position>
void add_neighbours(const Sorted& sorted, Position position, std::vector<std::string_view>& neighbours) {
    neighbours.insert(neighbours.end(), position - std::min(neighbours_compared, position - sorted.begin()),
                      position + std::min(neighbours_compared, sorted.end() - position));
}

}  // namespace

std::string_view closest_word(std::string_view written, std::span<const std::string_view> known) {
    std::string_view closest;
    std::size_t too_far = written.size() < 5 ? 2 : 3;
    for (const std::string_view word : known) {
        const std::size_t distance = edit_distance(written, word, too_far - 1);
        if (distance >= too_far) continue;
        closest = word;
        too_far = distance;
        if (distance == 0) break;
    }
    return closest;
}

bool GradualSort::advance() {
    constexpr std::size_t words_in_a_slice = 1024;
    const std::size_t count = words_.size();
    merged_.reserve(run_ < count ? count : 0);
    for (std::size_t moved = 0; moved < words_in_a_slice && run_ < count; ++moved) {
        const std::size_t start = merged_.size() - merged_.size() % (2 * run_);
        if (merged_.size() == start) left_ = start;
        const std::size_t middle = std::min(start + run_, count);
        const std::size_t right = middle + (merged_.size() - left_);
        const bool right_has_more = right < std::min(middle + run_, count);
        const bool take_right = left_ == middle || (right_has_more && less_(words_[right], words_[left_]));
        merged_.push_back(words_[take_right ? right : left_++]);
        if (merged_.size() < count) continue;
        words_.swap(merged_);
        merged_.clear();
        run_ *= 2;
    }
    return run_ >= count;
}

void AddressSuggester::add(Source& source) {
    by_path_.reset();
    by_name_.reset();
    source.list([&](const AssetInfo& asset) {
        text_.insert(text_.end(), asset.address.begin(), asset.address.end());
        ends_.push_back(text_.size());
    });
}

bool AddressSuggester::prepare_some() {
    if (!by_path_) {
        std::vector<std::string_view> addresses;
        addresses.reserve(ends_.size());
        std::size_t start = 0;
        for (const std::size_t end : ends_) {
            addresses.emplace_back(text_.data() + start, end - start);
            start = end;
        }
        by_path_.emplace(std::move(addresses), less_ignoring_case);
    }
    if (!by_path_->advance()) return false;
    if (!by_name_) {
        by_name_.emplace(by_path_->words(), [](std::string_view left, std::string_view right) {
            return less_ignoring_case(stem_of(left), stem_of(right));
        });
    }
    return by_name_->advance();
}

std::string AddressSuggester::suggest(std::string_view address) {
    while (!prepare_some()) continue;
    const std::vector<std::string_view>& by_path = by_path_->words();
    const std::vector<std::string_view>& by_name = by_name_->words();
    const auto namesakes = std::ranges::equal_range(by_name, stem_of(address), less_ignoring_case, stem_of);
    std::vector<std::string_view> near;
    add_neighbours(by_path, std::ranges::lower_bound(by_path, address, less_ignoring_case), near);
    add_neighbours(by_name, namesakes.begin(), near);
    const std::string_view slip = closest_word(address, near);
    if (!slip.empty() || namesakes.empty()) return std::string{slip};
    const auto likeness = [&](std::string_view namesake) { return shared_ends(address, namesake); };
    return std::string{*std::ranges::max_element(namesakes, {}, likeness)};
}

Error AddressSuggester::not_found(std::string_view address) {
    std::string reason = "no such asset";
    if (const std::string meant = suggest(address); !meant.empty() && meant != address) {
        reason += "; did you mean \"" + meant + "\"?";
    }
    return {ErrorCode::not_found, std::move(reason), std::string{address}};
}

}  // namespace larder::internal
