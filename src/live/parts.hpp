#pragma once

#include "live/content.hpp"
#include "live/downloader.hpp"
#include "live/folder.hpp"
#include "live/shelf.hpp"
#include "live/store.hpp"
#include "live/trust.hpp"

namespace larder::internal::live {

/// What jobs work with. It all outlives them.
struct Parts {
    Folder& folder;
    Store& store;
    Content& content;
    Shelf& shelf;
    Downloader& downloader;
    const Trust& trust;
    std::uint64_t max_bytes;
};

}  // namespace larder::internal::live
