#pragma once

#include "assets/graph/graph.hpp"
#include "assets/mounts/library.hpp"

namespace larder::internal::assets {

/// Ends the graph when it is destroyed, and makes the pins that can outlast that. Owner thread.
class Shutdown {
public:
    Shutdown(Graph& graph, const Library& library);
    Shutdown(const Shutdown&) = delete;
    Shutdown& operator=(const Shutdown&) = delete;

    /// Destroys every asset that is not pinned, dependants first, and closes the store. No job may be left.
    ~Shutdown();

    /// `Handle::pin`, for a ready record.
    std::shared_ptr<const void> pin(Record& record, const detail::RequestSite* site);

private:
    struct Survivors;

    Graph& graph_;
    const Library& library_;
    std::shared_ptr<Survivors> survivors_;
};

}  // namespace larder::internal::assets
