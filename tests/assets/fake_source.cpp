#include "assets/fake_source.hpp"

#include <algorithm>

namespace larder::test {
namespace {

std::string bundle_of(std::string_view address) {
    const std::size_t slash = address.find('/');
    return std::string{slash == std::string_view::npos ? "default" : address.substr(0, slash)};
}

}  // namespace

void FakeSource::put(const std::string& address, std::string text, const std::vector<std::string>& needs) {
    std::vector<Edge> edges;
    edges.reserve(needs.size());
    for (const std::string& need : needs) edges.push_back({EdgeKind::need, need, need});
    put_with_edges(address, std::move(text), std::move(edges));
}

void FakeSource::put_with_edges(const std::string& address, std::string text, std::vector<Edge> edges) {
    const std::lock_guard lock{mutex_};
    files_[address] = {std::move(text), std::move(edges)};
    bundles_[bundle_of(address)];
}

void FakeSource::erase(const std::string& address) {
    const std::lock_guard lock{mutex_};
    files_.erase(address);
}

void FakeSource::touch(const std::string& address) {
    const std::lock_guard lock{mutex_};
    changes_.push_back(address);
}

void FakeSource::fail_reads(const std::string& address, bool failing) {
    const std::lock_guard lock{mutex_};
    if (failing) {
        failing_.insert(address);
    } else {
        failing_.erase(address);
    }
}

void FakeSource::delay_reads(const std::string& address) {
    const std::lock_guard lock{mutex_};
    delaying_.insert(address);
}

std::size_t FakeSource::delayed() {
    const std::lock_guard lock{mutex_};
    return delayed_.size();
}

bool FakeSource::stop_requested(std::size_t index) {
    const std::lock_guard lock{mutex_};
    return delayed_.at(index).stop.stop_requested();
}

void FakeSource::answer(std::size_t index) {
    std::unique_lock lock{mutex_};
    Delayed late = std::move(delayed_.at(index));
    delayed_.erase(delayed_.begin() + static_cast<std::ptrdiff_t>(index));
    lock.unlock();
    late.done(std::move(late.result));
}

void FakeSource::answer_all() {
    {
        const std::lock_guard lock{mutex_};
        delaying_.clear();
    }
    while (delayed() > 0) answer(0);
}

int FakeSource::reads(const std::string& address) {
    const std::lock_guard lock{mutex_};
    return static_cast<int>(std::ranges::count(read_order_, address));
}

std::vector<std::string> FakeSource::read_order() {
    const std::lock_guard lock{mutex_};
    return read_order_;
}

std::size_t FakeSource::open_bundles() {
    return static_cast<std::size_t>(std::ranges::count(bundles(), true, &BundleInfo::open));
}

void FakeSource::list(const std::function<void(const AssetInfo&)>& visit) {
    const std::lock_guard lock{mutex_};
    for (const auto& [address, file] : files_) visit({address, file.text.size(), bundle_of(address)});
}

Result<AssetInfo> FakeSource::find(std::string_view address, TypeId /*type*/) {
    if (address.starts_with('~')) address.remove_prefix(1);
    const std::lock_guard lock{mutex_};
    const auto file = files_.find(address);
    if (file == files_.end()) return Error{ErrorCode::not_found};
    return AssetInfo{file->first, file->second.text.size(), bundle_of(address)};
}

Result<ReadData> FakeSource::read_locked(const std::string& address, ByteRange range) {
    const auto file = files_.find(address);
    if (file == files_.end()) return Error{ErrorCode::not_found};
    if (count_reads) read_order_.push_back(address);
    if (failing_.contains(address)) return Error{ErrorCode::io, "the disk is on fire", address};
    std::weak_ptr<const void>& bundle = bundles_[bundle_of(address)];
    Storage storage = bundle.lock();
    if (!storage) bundle = storage = std::make_shared<int>();
    const std::string_view text = file->second.text;
    return ReadData{Bytes::copy_of(text.substr(std::min<std::size_t>(range.offset, text.size()), range.size)), storage};
}

void FakeSource::read(const ReadRequest& request, ReadDone done) {
    const std::string address{request.address};
    std::unique_lock lock{mutex_};
    Result<ReadData> result = read_locked(address, request.range);
    if (delaying_.contains(address) || delaying_.contains("*")) {
        delayed_.push_back({std::move(result), std::move(done), request.stop});
        return;
    }
    lock.unlock();
    done(std::move(result));
}

Result<std::vector<Edge>> FakeSource::edges(std::string_view address) {
    const std::lock_guard lock{mutex_};
    const auto file = files_.find(address);
    if (file == files_.end()) return Error{ErrorCode::not_found};
    return file->second.edges;
}

std::vector<BundleInfo> FakeSource::bundles() {
    const std::lock_guard lock{mutex_};
    std::vector<BundleInfo> all;
    all.reserve(bundles_.size());
    for (const auto& [bundle, storage] : bundles_) all.push_back({.name = bundle, .open = !storage.expired()});
    return all;
}

std::vector<std::string> FakeSource::take_changes() {
    const std::lock_guard lock{mutex_};
    return std::exchange(changes_, {});
}

}  // namespace larder::test
