#include <larder/browser.hpp>

#include <emscripten.h>

#include <cstdlib>

namespace larder::internal::browser {

/// What the script holds, until it calls `larder_folder_restored`.
struct Restoring {
    std::string folder;
    std::function<void(Result<void>)> done;
};

/// Frees `failure`, which is null if there was none.
extern "C" EMSCRIPTEN_KEEPALIVE void larder_folder_restored(Restoring* restoring, char* failure) {
    const std::unique_ptr<Restoring> last{restoring};
    const std::unique_ptr<char, void (*)(void*)> why{failure, std::free};
    if (!why) return last->done({});
    last->done(Error{ErrorCode::io, std::string{"the browser will not keep it: "} + why.get(), last->folder});
}

// clang-format off
EM_JS_DEPS(larder_folder, "$FS,$IDBFS,$PATH_FS,$UTF8ToString,$stringToNewUTF8");
EM_JS(void, larder_folder_restore, (Restoring* restoring, const char* folder_text), {
    const folder = PATH_FS.resolve(UTF8ToString(folder_text));
    let mount;
    const sync = restore => new Promise(
        (resolve, reject) => IDBFS.syncfs(mount, restore, cause => cause ? reject(cause) : resolve()));
    const stamp = () => new Promise(resolve => IDBFS.getLocalSet(mount, (cause, set) => resolve(JSON.stringify(set))));

    // IDBFS's own autoPersist waits for a file to close, and a download keeps its file open. A save copies each
    // changed file whole, so a slow one earns a long pause. One that fails is tried again.
    const save = async () => {
        const start = Date.now();
        const now = await stamp();
        if (now != mount.saved) mount.saved = await sync(false).then(() => now, () => "");
        setTimeout(save, Math.max(250, 10 * (Date.now() - start)));
    };
    const restore = async () => {
        FS.mkdirTree(folder);
        mount = FS.mount(IDBFS, {}, folder).mount;
        await sync(true);
        mount.saved = await stamp();
        setTimeout(save);
        return 0;
    };
    restore().catch(cause => stringToNewUTF8(String(cause.message ?? cause.name ?? cause)))
        .then(failure => _larder_folder_restored(restoring, failure));
});
// clang-format on

}  // namespace larder::internal::browser

namespace larder {

void keep_across_visits(const Path& folder, std::function<void(Result<void>)> done) {
    auto* restoring = new internal::browser::Restoring{folder.utf8(), std::move(done)};
    internal::browser::larder_folder_restore(restoring, restoring->folder.c_str());
}

}  // namespace larder
