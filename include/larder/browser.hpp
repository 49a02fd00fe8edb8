#pragma once

#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/http.hpp>

#include <functional>
#include <memory>

// What `open_live` needs in a web page. The target `larder::browser` exists only under Emscripten.
namespace larder {

/// An HTTP client on the browser's `fetch`. It needs no threads. Replies come on the page's main thread, between
/// frames, so that thread cannot wait for one. The page's rules for other origins apply. Any thread.
std::shared_ptr<Http> browser_http();

/// Creates `folder`, and fills it with what it held on the last visit. From then on, the browser's IndexedDB keeps
/// whatever is written there. The files are in memory too.
///
/// Call it once for a folder, on the main thread, and use the folder only after `done` has run there. If `done` gets
/// an error, as it may in a private window, the folder still works for this visit.
void keep_across_visits(const Path& folder, std::function<void(Result<void>)> done);

}  // namespace larder
