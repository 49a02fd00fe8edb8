#pragma once

#include "content/atlases.hpp"
#include "content/include_graph.hpp"
#include "content/lazy.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace larder::internal {

/// An edge by file number.
struct Arc {
    std::uint32_t target = 0;
    EdgeKind kind = EdgeKind::need;
};

/// One file's place in the graph.
struct Connections {
    std::vector<Edge> edges;
    std::vector<Arc> arcs;  ///< One for each edge that is not stale.
    std::vector<Error> warnings;
    bool understood = false;  ///< Some scanner knew the file's format.
    bool same_as_base =
        false;  ///< The base has it as it is. Of the base's own files, only those that are needed say so.
};

/// An edge on its way into `Connections`.
struct ResolvedReference {
    EdgeKind kind = EdgeKind::need;
    std::string written;
    std::optional<std::uint32_t> target{};
    bool recovered = false;
    bool inferred = false;   ///< As in `FoundReference`.
    std::string expected{};  ///< As in `Edge`.
};

struct ResolvedFile {
    std::vector<ResolvedReference> references;
    std::vector<Error> warnings;
    bool may_repeat = false;  ///< Some were implied, and may also be spelled out.
};

/// Leads what was found in a file to other files. Where the answer is in those, as for a font whose page is in an
/// atlas, it reads them, once. Any thread.
class Connector {
public:
    Connector(const FileIndex& index, std::function<Referrer(std::uint32_t file)> referrer_of)
        : index_(index), referrer_of_(std::move(referrer_of)) {}

    ResolvedFile resolve(std::uint32_t file, const Findings& findings) const;

    const IncludeGraph& includes() const { return includes_.get(index_, referrer_of_); }
    const AtlasFiles& atlases() const { return atlases_.get(index_); }
    const AtlasRegions& regions() const { return regions_.get(index_); }

private:
    const FileIndex& index_;
    std::function<Referrer(std::uint32_t file)> referrer_of_;
    Lazy<IncludeGraph> includes_;
    Lazy<AtlasFiles> atlases_;
    Lazy<AtlasRegions> regions_;
};

}  // namespace larder::internal
