#pragma once

#include <larder/assets.hpp>

#include <memory>
#include <optional>

namespace demo {

/// Files that the player can lay over the game's and take away again while it runs: a language, or a mod.
struct Variant {
    std::shared_ptr<larder::Source> source{};
    larder::MountOptions options{};
    std::optional<larder::MountId> mount{};

    larder::Result<void> toggle(larder::Assets& assets) {
        if (mount) {
            if (auto unmounted = assets.unmount(*mount); !unmounted) return unmounted;
            mount.reset();
        } else {
            const larder::Result<larder::MountId> mounted = assets.mount(source, options);
            if (!mounted) return mounted.error();
            mount = *mounted;
        }
        // Only what another mount now serves is loaded again, and then what depends on that.
        assets.reload_changed();
        return {};
    }
};

}  // namespace demo
