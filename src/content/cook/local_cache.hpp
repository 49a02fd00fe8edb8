#pragma once

#include "content/cook/entry.hpp"

#include <atomic>
#include <mutex>
#include <optional>
#include <span>
#include <string>

namespace larder::internal::cook {

/// A file or folder that is removed, with all that is in it, when this goes.
class Scratch {
public:
    explicit Scratch(std::string path) : path_(std::move(path)) {}
    Scratch(Scratch&& other) noexcept : path_(std::exchange(other.path_, {})), lock_(std::move(other.lock_)) {}
    Scratch& operator=(Scratch&&) = delete;
    ~Scratch();

    const std::string& path() const noexcept { return path_; }

    /// Makes it a folder, marked as in use for as long as this process has it.
    Result<void> occupy();

private:
    std::string path_;
    std::optional<File> lock_;
};

/// How much of a cache entry is checked before it is believed.
enum class Check : std::uint8_t {
    head,  ///< Whoever reads a product's bytes checks those.
    whole,
};

/// A folder with one file for each entry. Any thread, and any number of processes.
class LocalCache {
public:
    /// With no `chosen` folder it lies in `content`. Nothing is made until it is needed.
    LocalCache(std::string chosen, std::string content, std::uint64_t max_size);
    LocalCache(const LocalCache&) = delete;
    LocalCache& operator=(const LocalCache&) = delete;
    ~LocalCache();

    /// Nothing if the entry is absent or damaged. One that is found counts as used.
    std::optional<EntryHead> get(const Hash& key, Check check);

    /// Others see all of the entry or none of it.
    Result<void> put(const Hash& key, std::string_view head, std::span<const Bytes> products);

    Result<std::string> path_of(const Hash& key);

    /// A new folder inside the cache's. One that a killed process leaves is removed when the cache is next trimmed.
    Result<Scratch> scratch();

    /// Keeps the cache near its bound while it stays open. Spares what was used in the last minute.
    void trim_if_grown();

private:
    const Result<std::string>& folder();
    Result<std::string> make_folder();
    Result<void> restore_folder();
    void trim(std::int64_t spared_ns);

    std::string chosen_;
    std::string content_;
    std::uint64_t max_size_;
    std::mutex folder_mutex_;
    std::optional<Result<std::string>> folder_;
    std::optional<Scratch> stand_in_;
    std::atomic<bool> has_grown_{false};
    std::atomic<std::uint64_t> growth_since_trim_{0};
};

}  // namespace larder::internal::cook
