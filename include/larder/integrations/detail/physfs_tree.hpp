#pragma once

#include <larder/core/source.hpp>

#include <algorithm>
#include <iterator>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace larder::physfs::detail {

/// The folders that a list of addresses implies. Any thread.
class Folders {
public:
    explicit Folders(Source& source) {
        source.list([this](const AssetInfo& asset) { addresses_.push_back(asset.address); });
        std::sort(addresses_.begin(), addresses_.end());
    }

    /// The root is the empty string.
    bool has(const std::string& folder) const {
        const auto first = first_from(folder + '/');
        return folder.empty() || (first != addresses_.end() && first->starts_with(folder + '/'));
    }

    /// Of the files and folders directly in it.
    std::vector<std::string> names_in(const std::string& folder) const {
        const std::string prefix = folder.empty() ? folder : folder + '/';
        std::vector<std::string> names;
        for (auto next = first_from(prefix); next != addresses_.end() && next->starts_with(prefix);) {
            const std::size_t slash = next->find('/', prefix.size());
            names.push_back(next->substr(0, slash).substr(prefix.size()));
            // '0' comes right after '/', so this skips all that a subfolder holds.
            next = slash == std::string::npos ? std::next(next) : first_from(next->substr(0, slash) + '0');
        }
        return names;
    }

private:
    std::vector<std::string>::const_iterator first_from(const std::string& address) const {
        return std::lower_bound(addresses_.begin(), addresses_.end(), address);
    }

    std::vector<std::string> addresses_;
};

/// A source with its folders, which follow its changes. A source tells of each change only once, so this keeps them
/// for whoever else asks.
class Tree final : public Source {
public:
    Tree(std::shared_ptr<Source> inner, std::string name) : inner_(std::move(inner)), name_(std::move(name)) {}

    /// Blocks while it lists the source: the first time, and after a change.
    std::shared_ptr<const Folders> folders() {
        const std::scoped_lock listing_lock{listing_mutex_};
        std::unique_lock lock{changes_mutex_};
        collect_changes();
        const bool outdated = std::exchange(outdated_, false);
        lock.unlock();
        if (outdated) folders_ = std::make_shared<const Folders>(*inner_);
        return folders_;
    }

    std::vector<std::string> take_changes() override {
        const std::scoped_lock lock{changes_mutex_};
        collect_changes();
        const std::set<std::string> taken = std::exchange(changes_, {});
        return {taken.begin(), taken.end()};
    }

    std::string name() const override { return name_; }
    void list(const std::function<void(const AssetInfo&)>& visit) override { inner_->list(visit); }
    Result<AssetInfo> find(std::string_view address, TypeId type) override { return inner_->find(address, type); }
    void read(const ReadRequest& request, ReadDone done) override { inner_->read(request, std::move(done)); }
    Result<std::vector<Edge>> edges(std::string_view address) override { return inner_->edges(address); }
    std::vector<BundleInfo> bundles() override { return inner_->bundles(); }
    std::vector<BundleInfo> known_bundles() override { return inner_->known_bundles(); }
    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& done) override {
        return inner_->prepare(request, done);
    }
    bool can_wait() const noexcept override { return inner_->can_wait(); }
    bool watches_files() const noexcept override { return inner_->watches_files(); }
    bool lists_everything() const noexcept override { return inner_->lists_everything(); }

private:
    void collect_changes() {
        for (std::string& address : inner_->take_changes()) {
            changes_.insert(std::move(address));
            outdated_ = true;
        }
    }

    std::shared_ptr<Source> inner_;
    std::string name_;

    std::mutex listing_mutex_;
    std::shared_ptr<const Folders> folders_;

    std::mutex changes_mutex_;
    std::set<std::string> changes_;
    bool outdated_ = true;
};

}  // namespace larder::physfs::detail
