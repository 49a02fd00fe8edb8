#pragma once

#include <larder/core/source.hpp>

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace larder::test {

/// Files in memory, with reads that a test can count, fail and delay. A file's bundle is its top folder, and an
/// address that starts with `~` is another spelling of the rest.
class FakeSource final : public Source {
public:
    void put(const std::string& address, std::string text, const std::vector<std::string>& needs = {});
    void put_with_edges(const std::string& address, std::string text, std::vector<Edge> edges);
    void erase(const std::string& address);

    /// Tells `Assets` that the file changed.
    void touch(const std::string& address);

    void fail_reads(const std::string& address, bool failing = true);

    /// Reads of `address`, or of everything with "*", wait for `answer`.
    void delay_reads(const std::string& address);
    std::size_t delayed();
    bool stop_requested(std::size_t index);
    void answer(std::size_t index);

    /// Also stops delaying.
    void answer_all();

    int reads(const std::string& address);
    std::vector<std::string> read_order();
    std::size_t open_bundles();

    std::string name() const override { return "fake"; }
    void list(const std::function<void(const AssetInfo&)>& visit) override;
    Result<AssetInfo> find(std::string_view address, TypeId type) override;
    void read(const ReadRequest& request, ReadDone done) override;
    Result<std::vector<Edge>> edges(std::string_view address) override;
    std::vector<BundleInfo> bundles() override;
    std::vector<std::string> take_changes() override;

    /// For long runs, which would otherwise remember every read.
    bool count_reads = true;

private:
    struct File {
        std::string text;
        std::vector<Edge> edges;
    };

    struct Delayed {
        Result<ReadData> result;
        ReadDone done;
        StopToken stop;
    };

    Result<ReadData> read_locked(const std::string& address, ByteRange range);

    std::mutex mutex_;
    std::map<std::string, File, std::less<>> files_;
    std::map<std::string, std::weak_ptr<const void>> bundles_;
    std::set<std::string> failing_;
    std::set<std::string> delaying_;
    std::vector<Delayed> delayed_;
    std::vector<std::string> read_order_;
    std::vector<std::string> changes_;
};

}  // namespace larder::test
