#pragma once

#include <larder/core/source.hpp>

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace larder::physfs::detail {

/// Has a source fetch files before they are read. Any thread.
class Fetcher {
public:
    Fetcher() = default;
    Fetcher(const Fetcher&) = delete;
    Fetcher& operator=(const Fetcher&) = delete;
    ~Fetcher() {
        for (const auto& [address, arrival] : unawaited_) {
            if (!arrival->ended()) arrival->fetch->cancel();
        }
    }

    /// Blocks until the file is here. Where that could never end it gives `would_block`, and the fetch goes on.
    Result<void> fetch(Source& source, const std::string& address) {
        std::shared_ptr<Arrival> arrival = take_unawaited(address);
        if (!arrival) {
            arrival = std::make_shared<Arrival>();
            arrival->fetch = source.prepare({address, (std::numeric_limits<int>::max)()},
                                            [weak = std::weak_ptr{arrival}](Result<void> outcome) {
                                                if (const auto alive = weak.lock()) alive->end(std::move(outcome));
                                            });
            if (!arrival->fetch) return {};
        }
        if ((has_threads && source.can_wait()) || arrival->ended()) return arrival->wait();
        const std::scoped_lock lock{mutex_};
        unawaited_.emplace(address, std::move(arrival));
        return Error{ErrorCode::would_block, "its bytes have not arrived, and this thread cannot wait for them"};
    }

private:
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    static constexpr bool has_threads = false;
#else
    static constexpr bool has_threads = true;
#endif

    struct Arrival {
        void end(Result<void> result) {
            const std::scoped_lock lock{mutex};
            outcome = std::move(result);
            came.notify_all();
        }
        bool ended() {
            const std::scoped_lock lock{mutex};
            return outcome.has_value();
        }
        Result<void> wait() {
            std::unique_lock lock{mutex};
            came.wait(lock, [this] { return outcome.has_value(); });
            return *outcome;
        }

        std::shared_ptr<Fetch> fetch;
        std::mutex mutex;
        std::condition_variable came;
        std::optional<Result<void>> outcome;
    };

    std::shared_ptr<Arrival> take_unawaited(const std::string& address) {
        const std::scoped_lock lock{mutex_};
        auto taken = unawaited_.extract(address);
        return taken ? std::move(taken.mapped()) : nullptr;
    }

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Arrival>> unawaited_;
};

/// What the open files of one mount share. Any thread.
class Reads {
public:
    explicit Reads(std::shared_ptr<Source> source) : source_(std::move(source)) {}

    Result<void> fetch(const std::string& address) { return fetcher_.fetch(*source_, address); }

    /// Fails if the file is no longer what `file` describes, so that no reader gets parts of two versions.
    Result<ReadData> read(const AssetInfo& file, ByteRange range) {
        Result<ReadData> data = source_->read_now(file.address, range);
        if (!data) return data;
        const Result<AssetInfo> now = source_->find(file.address, {});
        if (!now || now->version != file.version || now->size != file.size ||
            data->bytes.size() != (std::min)(range.size, file.size - range.offset)) {
            return Error{ErrorCode::io, "it changed while it was open; open it again"};
        }
        Storage dropped = data->storage;
        const std::scoped_lock lock{mutex_};
        latest_storage_.swap(dropped);
        return data;
    }

private:
    std::shared_ptr<Source> source_;
    Fetcher fetcher_;
    std::mutex mutex_;
    Storage latest_storage_;  ///< So that a bundle is not opened anew for each file.
};

/// One open file. One thread at a time; a copy has a position of its own.
class File {
public:
    File(std::shared_ptr<Reads> reads, AssetInfo info) : reads_(std::move(reads)), info_(std::move(info)) {}

    const std::string& address() const noexcept { return info_.address; }
    std::uint64_t size() const noexcept { return info_.size; }
    std::uint64_t position() const noexcept { return position_; }
    void seek(std::uint64_t position) noexcept { position_ = position; }

    /// Fills `into`, with fewer bytes only at the end, and gives the count. A failure leaves the position.
    Result<std::size_t> read(std::span<std::byte> into) {
        const std::uint64_t end = position_ + (std::min<std::uint64_t>)(into.size(), size() - position_);
        for (std::uint64_t next = position_; next < end;) {
            if (next < held_start_ || next - held_start_ >= held_.bytes.size()) {
                if (auto held = hold(next, end); !held) return held.error();
            }
            const Bytes part =
                held_.bytes.slice(static_cast<std::size_t>(next - held_start_), static_cast<std::size_t>(end - next));
            std::copy(part.begin(), part.end(), into.data() + (next - position_));
            next += part.size();
        }
        return static_cast<std::size_t>(end - std::exchange(position_, end));
    }

private:
    /// Reads whole blocks, of the size of a pack's chunks, so that none is decompressed twice.
    Result<void> hold(std::uint64_t from, std::uint64_t to) {
        constexpr std::uint64_t block_size = std::uint64_t{256} << 10U;
        constexpr std::uint64_t most_blocks = 64;
        if (!fetched_) {
            if (auto here = reads_->fetch(address()); !here) return here;
            fetched_ = true;
        }
        const std::uint64_t start = from - from % block_size;
        const std::uint64_t blocks = (std::min)((to - start - 1) / block_size + 1, most_blocks);
        Result<ReadData> data = reads_->read(info_, {start, blocks * block_size});
        if (!data) return data.error();
        held_ = *std::move(data);
        held_start_ = start;
        return {};
    }

    std::shared_ptr<Reads> reads_;
    AssetInfo info_;
    std::uint64_t position_ = 0;
    std::uint64_t held_start_ = 0;
    ReadData held_;
    bool fetched_ = false;
};

}  // namespace larder::physfs::detail
