#include "live/shelf.hpp"

namespace larder::internal::live {
namespace {

/// Whether a loader would see the same in both.
bool loads_alike(const Release& one, std::uint32_t in_one, const Release& other, std::uint32_t in_other) {
    if (one.key(in_one) != other.key(in_other)) return false;
    AssetInfo first;
    AssetInfo second;
    one.catalog().describe(in_one, first);
    other.catalog().describe(in_other, second);
    return first.format == second.format && one.catalog().edges(in_one) == other.catalog().edges(in_other);
}

}  // namespace

std::shared_ptr<Release> Shelf::active() const {
    const std::lock_guard lock{mutex_};
    return active_;
}

std::shared_ptr<Release> Shelf::staged() const {
    const std::lock_guard lock{mutex_};
    return staged_;
}

bool Shelf::activate() {
    const std::lock_guard lock{mutex_};
    if (!staged_) return false;
    active_ = std::exchange(staged_, nullptr);
    changed_addresses_.swap(staged_addresses_);
    // These are from an earlier switch, and nobody has taken them.
    std::ranges::move(staged_addresses_, std::back_inserter(changed_addresses_));
    staged_addresses_.clear();
    ++changes_;
    return true;
}

std::vector<std::string> Shelf::take_changes() {
    const std::lock_guard lock{mutex_};
    return std::exchange(changed_addresses_, {});
}

void Shelf::start_with(const std::shared_ptr<Release>& release) {
    add(release);
    active_ = release;
}

void Shelf::add(const std::shared_ptr<Release>& release) {
    if (!release->is_shipped) downloaded_.push_back(release);
    ++changes_;
}

Routine<> Shelf::stage(std::shared_ptr<Release> release) {
    std::shared_ptr<Release> before;
    std::vector<std::string> addresses;
    {
        const std::lock_guard lock{mutex_};
        if (staged_ == release) co_return success;
        staged_ = nullptr;
        addresses.swap(staged_addresses_);
        before = active_;
    }
    addresses.clear();
    ++changes_;
    if (before == release) co_return success;

    for (std::uint32_t asset = 0; asset < release->asset_count(); ++asset) {
        const std::string_view address = release->catalog().address(release->asset(asset));
        const std::optional<std::uint32_t> old = before->catalog().find(address);
        if (!old || !loads_alike(*before, *old, *release, asset)) addresses.emplace_back(address);
        co_await now_and_then(asset);
    }
    for (std::uint32_t asset = 0; asset < before->asset_count(); ++asset) {
        const std::string_view address = before->catalog().address(before->asset(asset));
        if (!release->catalog().find(address)) addresses.emplace_back(address);
        co_await now_and_then(asset);
    }
    const std::lock_guard lock{mutex_};
    staged_ = release;
    staged_addresses_ = std::move(addresses);
    ++changes_;
    co_return success;
}

Shelf::Releases Shelf::in_use() {
    std::erase_if(downloaded_, [](const std::shared_ptr<Release>& release) { return release.use_count() == 1; });
    Releases releases = downloaded_;
    const std::lock_guard lock{mutex_};
    for (const std::shared_ptr<Release>& release : {active_, staged_}) {
        if (release && release->is_shipped) releases.push_back(release);
    }
    return releases;
}

}  // namespace larder::internal::live
