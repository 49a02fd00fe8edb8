#pragma once

#include "live/disk.hpp"

#include <limits>
#include <map>
#include <mutex>
#include <random>
#include <set>

namespace larder::test {

/// A player's folder in memory, which several runs of the game share. It aborts if a mapped file is written, shortened
/// or renamed over.
class DiskImage : public std::enable_shared_from_this<DiskImage> {
public:
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    /// One run's view. After that many changes it is killed: the last is cut short, and the later ones fail.
    struct Run {
        std::shared_ptr<internal::live::Disk> disk;
        std::shared_ptr<std::uint64_t> changes_left;
    };
    Run start_run(std::uint64_t changes = unlimited);

    /// Each change that was not synced is lost, or not, by chance.
    void cut_power(std::mt19937& random);

    std::map<std::string, std::string> files() const;
    std::vector<std::string> names_ending(std::string_view end) const;
    std::uint64_t size() const;
    /// As from outside the game.
    void write(const std::string& name, std::string bytes);
    void purge(const std::string& name);

    std::uint64_t capacity = unlimited;
    bool tells_free_space = true;
    bool can_map = true;
    bool like_windows = false;  ///< A mapped file cannot be deleted.

private:
    struct Node {
        std::string bytes;
        std::string synced;
        std::int64_t modified = 0;
        std::weak_ptr<void> mapping;
        std::weak_ptr<void> lock;
    };
    /// One step that is atomic: `to` gets `node`, and `from` goes. Either may be empty.
    struct Rename {
        std::string from;
        std::string to;
        std::shared_ptr<Node> node;
    };
    using Names = std::map<std::string, std::shared_ptr<Node>>;
    class File;
    class View;

    static void apply(const Rename& rename, Names& names);

    mutable std::recursive_mutex mutex_;
    Names names_;
    Names synced_names_;
    std::vector<Rename> unsynced_;
    std::int64_t time_ = 0;
};

}  // namespace larder::test
