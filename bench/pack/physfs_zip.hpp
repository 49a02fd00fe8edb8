#pragma once

#include "pack/loading.hpp"

#include <larder/core/bytes.hpp>

#include <physfs.h>

#include <optional>
#include <string>

namespace larder::bench {

/// PhysicsFS with one zip mounted, as a peer.
class MountedZip {
public:
    explicit MountedZip(const std::string& path) {
        require(PHYSFS_init(nullptr) != 0 && PHYSFS_mount(path.c_str(), nullptr, 1) != 0, "PhysicsFS mounts the zip");
    }
    MountedZip(const MountedZip&) = delete;
    MountedZip& operator=(const MountedZip&) = delete;
    ~MountedZip() { PHYSFS_deinit(); }

    Bytes read(const std::string& address) const {
        PHYSFS_File* file = PHYSFS_openRead(address.c_str());
        if (file == nullptr) require(false, "PhysicsFS opens " + address);
        ByteBuffer buffer{static_cast<std::size_t>(PHYSFS_fileLength(file))};
        PHYSFS_readBytes(file, buffer.data(), buffer.size());
        PHYSFS_close(file);
        return std::move(buffer).freeze();
    }
};

/// What `load_and_keep` does, by the peer.
inline Loaded read_and_keep(const std::string& zip_file, const std::vector<std::string>& addresses) {
    std::optional<MountedZip> zip;
    std::vector<Bytes> kept(addresses.size());
    std::atomic<std::uint64_t> sum = 0;
    const Cost cost = cost_of([&] {
        zip.emplace(zip_file);
        share_among_threads(2, addresses.size(), [&](std::size_t index) {
            kept[index] = zip->read(addresses[index]);
            sum += sum_bytes(kept[index]);
        });
    });
    return {cost, sum};
}

}  // namespace larder::bench
