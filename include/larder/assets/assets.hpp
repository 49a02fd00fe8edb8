#pragma once

#include <larder/assets/detail/erased_loader.hpp>
#include <larder/assets/detail/part_loader.hpp>
#include <larder/assets/group.hpp>
#include <larder/assets/handle.hpp>
#include <larder/assets/mounts.hpp>
#include <larder/assets/options.hpp>
#include <larder/assets/reports.hpp>
#include <larder/assets/stream.hpp>
#include <larder/core/path.hpp>

#include <memory>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

namespace internal::assets {
class Core;
}

/// Loads assets in the background, counts who uses them, and frees them.
///
/// One thread owns it, at first the one that made it, and calls every member but the plain reads. Nothing blocks
/// unless it says so. Any file loads as `Bytes`, and as a `std::string` of UTF-8 text without a byte order mark.
class Assets {
public:
    explicit Assets(AssetsOptions options = {});
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// Cancels all work, waits for running decodes, logs what is still held, and destroys every asset, dependants
    /// first. No callback runs. Destroying it inside one of its own callbacks or loaders aborts.
    ~Assets();

    /// Makes the calling thread the owner. The old owner must have stopped using it.
    void take_ownership() noexcept;

    // Mounts. A later one hides the same addresses in earlier ones. Resident assets stay until `reload_changed`.

    /// Shares ownership of the source, or passes on the error of the call that tried to open it. One source may be
    /// mounted several times.
    Result<MountId> mount(Result<std::shared_ptr<Source>> source, const MountOptions& options = {});

    /// Runs `open()`, which returns what `mount` takes, on a worker. Loads queue behind it and plain reads block for
    /// it. Then `done(const Result<MountId>&)` runs inside `update`; a failure is also logged, and unmounts it.
    template <class Open, class Done = void (*)(const Result<MountId>&)>
        requires(!std::is_same_v<Done, MountOptions>)
    MountId mount_in_background(Open open, Done done = [](const Result<MountId>&) {}) {
        return mount_in_background(std::move(open), MountOptions{}, std::move(done));
    }
    template <class Open, class Done = void (*)(const Result<MountId>&)>
    MountId mount_in_background(Open open, const MountOptions& options, Done done = [](const Result<MountId>&) {}) {
        using Opened = Result<std::shared_ptr<Source>>;
        return mount_later([call = std::make_shared<Open>(std::move(open))] { return detail::guarded<Opened>(*call); },
                           options, detail::make_listener([call = std::move(done)](const void* outcome) mutable {
                               call(*static_cast<const Result<MountId>*>(outcome));
                           }));
    }

    /// Assets, `Bytes` and streams that came from it stay valid, and reads that have begun finish. If nothing else
    /// uses the source, it is closed before this returns, which may block.
    Result<void> unmount(MountId id);

    // Loaders. Globs ignore ASCII case here, and the latest loader that matches wins. A bad glob aborts.

    /// `decode(DecodeContext&)` runs on workers, several at once, and returns a `T` or a `Result<T>`.
    template <class T, class Decode>
    void add_loader(std::string_view glob, Decode decode, const LoaderOptions& options = {}) {
        add_loader<T>(glob, std::move(decode), detail::NoFinish{}, options);
    }

    /// `decode` returns any value, or a `Result` of one. Once the needs are ready, `finish(value&, FinishContext&)`
    /// runs on the owner and returns a `Step<T>`, or what converts to one.
    template <class T, class Decode, class Finish>
        requires(!std::is_same_v<Finish, LoaderOptions>)
    void add_loader(std::string_view glob, Decode decode, Finish finish, const LoaderOptions& options = {}) {
        using Typed = detail::TypedLoader<T, Decode, Finish>;
        add_erased_loader(glob, std::make_shared<Typed>(std::move(decode), std::move(finish)), options);
    }

    /// Serves `file#name` as a `Part`, out of the `Whole` that the file loads as. The part keeps the whole alive, may
    /// point into it, and is made again when it reloads. `pick(const Whole&, std::string_view name)` returns a
    /// `std::optional<Part>`. If that is empty, `names(const Whole&)` returns a `std::vector<std::string>` of the
    /// choices, for the error. Both run on the owner. The glob is for the file.
    template <class Part, class Whole, class Pick, class Names>
    void add_part_loader(std::string_view glob, Pick pick, Names names, const LoaderOptions& options = {}) {
        add_erased_loader(glob, detail::make_part_loader<Part, Whole>(std::move(pick), std::move(names)), options);
    }

    // Requests.

    /// All who ask for one address and type share one load. Asking for a resident asset allocates nothing.
    template <class T>
    [[nodiscard]] Handle<T> load(std::string_view address, LoadOptions options = {},
                                 std::source_location from = std::source_location::current()) {
        const TypeId type = type_id<T>();
        return Handle<T>{request(address, type, options, from)};
    }

    /// Loads every member as a `T`; by default each as the type that the loaders' globs give it, else `Bytes`.
    template <class T = void>
    [[nodiscard]] Group load_group(GroupOptions options, std::source_location from = std::source_location::current()) {
        return Group{request_group(std::move(options), detail::type_or_any<T>(), from)};
    }

    /// Call once a frame. Finishes loads, destroys assets and runs callbacks, within the budget.
    UpdateReport update(const UpdateOptions& options = {});

    /// Blocks until the request ends, and gives its error if it has one. Puts it first, and runs the loaders that it
    /// needs but no callbacks. With no timeout, it decodes here if the workers are held up. Allowed in a callback; in a
    /// loader it fails with `reentrant_call`. It gives `would_block` if only this thread could bring the bytes.
    Result<void> wait(const AnyHandle& request, const WaitOptions& options = {});

    /// From the next `update`, loads `address` again in each resident type, and then its dependants. Handles keep the
    /// old version until the new one is ready, and for good if it fails. Sources with hot reload do this by themselves.
    void reload(std::string_view address);

    /// After mounting or unmounting: reloads each asset for which another mount, or none, now serves a file that it was
    /// made from, and then its dependants. The work is spread over the next updates, and counts in `stats().pending`.
    void reload_changed();

    /// Calls `callback(const AssetEvent&)` inside `update` for each event from now on.
    template <class Callback>
    Subscription on_event(Callback callback) {
        return add_event_listener(detail::make_listener(
            [call = std::move(callback)](const void* event) mutable { call(*static_cast<const AssetEvent*>(event)); }));
    }

    // Memory.

    /// Frees everything unused now, whatever its grace period, and blocks until the memory is returned and the
    /// bundles are closed. For a loading screen. Gives the number of assets freed; does nothing inside a loader.
    /// Inside a callback it runs again at the end of that update, for the assets that the callbacks still held.
    std::size_t collect();

    /// Replaces `AssetsOptions::memory_budget`. Any eviction happens in the next updates.
    void set_memory_budget(std::uint64_t bytes) noexcept;

    // Plain reads. Any thread may call these, inside `decode` too. They block, and involve no loader or count.

    /// The range is clamped to the asset's end. The bytes outlive an unmount and the `Assets`.
    Result<Bytes> read(std::string_view address, ByteRange range = {}) const;

    /// For an asset that is too large to hold, such as music. Opens its bundle, and reads nothing yet.
    Result<Stream> open_stream(std::string_view address) const;

    /// False also for an invalid address, and if a source fails to answer.
    bool exists(std::string_view address) const;

    /// Its size and the rest of what is known without reading it, and which mount serves it.
    Result<MountedAsset> find(std::string_view address) const;

    /// The addresses that match, sorted, each once.
    Result<std::vector<std::string>> list(std::string_view glob = "**") const;

    /// What all the mounts have directly in a folder; "" is the root. Both lists are empty if there is no such folder.
    Result<FolderListing> list_folder(std::string_view folder = {}) const;

    // Seeing inside.

    /// Constant time.
    AssetStats stats() const;

    /// Visits every asset and bundle. It waits for no load and reads no file.
    Snapshot snapshot() const;

    /// What keeps `address` in memory: the shortest chain from each of its nearest 64 holders. Empty if nothing does.
    std::vector<HoldChain> why(std::string_view address) const;

    /// Records each read, decode, finish, destruction and update, up to a million of them.
    void start_trace();

    /// Ends the recording and writes it as JSON that Perfetto opens. Blocks. After a failure it can be called again.
    Result<void> stop_trace(const Path& file);

    /// The time by `AssetsOptions::clock`.
    std::chrono::nanoseconds now() const;

private:
    friend detail::Access;

    AnyHandle request(std::string_view address, const TypeId& type, LoadOptions options, std::source_location from);
    AnyHandle request_group(GroupOptions options, TypeId type, std::source_location from);
    MountId mount_later(std::function<Result<std::shared_ptr<Source>>()> open, const MountOptions& options,
                        std::shared_ptr<detail::Listener> done);
    void add_erased_loader(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options);
    Subscription add_event_listener(const std::shared_ptr<detail::Listener>& listener);

    std::unique_ptr<internal::assets::Core> core_;
};

}  // namespace larder
