#pragma once

#include <larder/assets.hpp>

#include <atomic>
#include <charconv>
#include <functional>
#include <mutex>

namespace larder::test {

/// Empty files named by number, in which each needs only lower ones. The last needs them all, directly or not.
class ShapeSource final : public Source {
public:
    enum class Shape : std::uint8_t {
        star,    ///< The last needs every one between, and each of those needs the first.
        chain,   ///< Each needs the one before.
        ladder,  ///< Each needs both of the pair before: a ladder of diamonds.
    };
    static constexpr Shape shapes[] = {Shape::star, Shape::chain, Shape::ladder};

    static std::string name_of(Shape shape) {
        return shape == Shape::star ? "star" : shape == Shape::chain ? "chain" : "ladder";
    }

    ShapeSource(Shape shape, int count) : shape_(shape), count_(count) {}

    std::string top() const { return std::to_string(count_ - 1); }

    /// Ends the fetches that `stalls_first` began.
    void deliver() {
        stalls_first = false;
        const std::lock_guard lock{mutex_};
        for (const FetchDone& done : std::exchange(fetches_, {})) done({});
    }

    std::string name() const override { return name_of(shape_); }
    void list(const std::function<void(const AssetInfo&)>& visit) override {
        for (int index = 0; index < count_; ++index) visit({std::to_string(index)});
    }
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        return AssetInfo{std::string{address}};
    }
    void read(const ReadRequest& request, ReadDone done) override {
        if (breaks_first && request.address == "0") return done(Error{ErrorCode::io});
        done(ReadData{});
    }

    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& done) override {
        if (!stalls_first || request.address != "0") return nullptr;
        const std::lock_guard lock{mutex_};
        fetches_.push_back(done);
        return std::make_shared<Fetch>();
    }

    Result<std::vector<Edge>> edges(std::string_view address) override {
        int index = 0;
        std::from_chars(address.data(), address.data() + address.size(), index);
        const bool is_top = index == count_ - 1;
        std::vector<Edge> edges;
        const auto add = [&](int need) { edges.push_back({EdgeKind::need, {}, std::to_string(need)}); };
        if (index == 0) {
            if (closes_cycle) add(count_ - 1);
        } else if (shape_ == Shape::star) {
            for (int need = is_top ? 1 : 0; need < (is_top ? index : 1); ++need) add(need);
        } else if (shape_ == Shape::chain || index == 1) {
            add(index - 1);
        } else {
            add(index / 2 * 2 - 1);
            add(index / 2 * 2 - 2);
            if (is_top && index % 2 == 1) add(index - 1);
        }
        return edges;
    }

    std::atomic<bool> stalls_first = false;  ///< So that every other file stays waiting for its needs.
    std::atomic<bool> breaks_first = false;
    std::atomic<bool> closes_cycle = false;

private:
    Shape shape_;
    int count_;
    std::mutex mutex_;
    std::vector<FetchDone> fetches_;
};

/// Takes every asset of a shape through each thing that can happen to it.
class ShapeTour {
public:
    /// `run(name, call)` must make the call, which is an update or another that the game makes in a frame.
    /// `expect(holds, what)` is told of each outcome.
    using Run = std::function<void(const char*, const std::function<void()>&)>;
    using Expect = std::function<void(bool, const char*)>;

    ShapeTour(Assets& assets, ShapeSource::Shape shape, int count, Duration budget, Run run, Expect expect)
        : assets_(assets),
          source_(std::make_shared<ShapeSource>(shape, count)),
          count_(static_cast<std::size_t>(count)),
          budget_(budget),
          run_(std::move(run)),
          expect_(std::move(expect)) {
        expect_(static_cast<bool>(assets.mount(source_)), "the source mounts");
        assets.add_loader<int>("**", [](DecodeContext&) { return 0; });
    }

    void go() {
        source_->stalls_first = true;
        Handle<int> top = load_until_stalled();
        for (const int priority : {5, -5}) {
            run_("a new priority", [&] { top.set_priority(priority); });
            update_until("a new priority", [] { return true; });
        }
        top.release_now();
        update_until("cancelled", [&] { return assets_.stats().pending == 0; });
        expect_(assets_.stats().loaded == 0, "nothing was loaded before it was cancelled");

        top = load_until_stalled();
        source_->deliver();
        update_until("loaded", [&] { return !top.pending(); });
        expect_(assets_.stats().resident == count_, "every asset is resident");
        reload_first("reloaded");
        expect_(top.version() == 2 && assets_.stats().resident == count_, "every asset was replaced");

        for (std::atomic<bool>* fault : {&source_->breaks_first, &source_->closes_cycle}) {
            *fault = true;
            reload_first("a reload that fails");
            *fault = false;
        }
        expect_(top.version() == 2, "a reload that fails changes nothing");
        reload_first("reloaded");
        expect_(top.version() == 3, "a mended file is reloaded");

        Group all = assets_.load_group({.glob = "*"});
        update_until("loaded", [&] { return !all.pending(); });
        top.release_now();
        all.release_now();
        update_until("released", [&] { return assets_.stats().resident == 0; });
    }

private:
    /// Goes on until there is also nothing more to do.
    void update_until(const char* work, const std::function<bool()>& done) {
        for (bool busy = true, was_done = false; busy || !was_done;) {
            was_done = done();
            run_(work, [&] { busy = assets_.update({.budget = budget_}).out_of_budget; });
        }
    }

    Handle<int> load_until_stalled() {
        Handle<int> top = assets_.load<int>(source_->top());
        update_until("loaded", [&] {
            const AssetStats stats = assets_.stats();
            return stats.pending == count_ && stats.fetching == 1 && stats.queued + stats.in_flight == 0;
        });
        return top;
    }

    void reload_first(const char* work) {
        assets_.reload("0");
        update_until(work, [&] { return assets_.stats().pending == 0; });
    }

    Assets& assets_;
    std::shared_ptr<ShapeSource> source_;
    std::size_t count_;
    Duration budget_;
    Run run_;
    Expect expect_;
};

}  // namespace larder::test
