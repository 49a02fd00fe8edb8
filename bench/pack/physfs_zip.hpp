#pragma once

#include "harness.hpp"

#include <larder/core/bytes.hpp>

#include <physfs.h>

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

}  // namespace larder::bench
