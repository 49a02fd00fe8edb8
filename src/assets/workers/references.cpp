#include "assets/workers/references.hpp"

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal::assets {

Result<void> References::read_edges() {
    const MappedSource* mapped = from_.mapped;
    Result<std::vector<Edge>> edges =
        mapped != nullptr ? mapped->inner().edges(own_address()) : from_.source->edges(from_.info.address);
    if (!edges) return edges.error();
    edges_ = *std::move(edges);
    for (Edge& edge : edges_) {
        std::string written;
        if (edge.target.empty() || edge.recovered) {
            const Result<std::string> expected =
                edge.expected.empty() ? resolve_reference(own_address(), edge.reference) : edge.expected;
            if (expected) written = first_present(*expected, edge.kind);
        }
        if (!written.empty()) {
            edge.target = std::move(written);
            edge.recovered = edge.allowed = false;
        } else if (mapped != nullptr && !edge.target.empty()) {
            // A source that was built against a base has edges to files that it lacks.
            const Mapping& mapping = mapped->mapping();
            const bool moves =
                mapping.shows(edge.target) && (mapping.prefix().empty() || mapped->inner().find(edge.target, {}));
            edge.target = moves ? mapping.mounted(edge.target) : place(edge.target, edge.kind);
        }
    }
    return {};
}

Result<std::string> References::file_of(std::string_view reference) {
    if (const Edge* edge = edge_for(reference)) return edge->target;
    if (from_.mapped == nullptr) return resolve_reference(from_.info.address, reference);
    Result<std::string> own = resolve_reference(own_address(), reference);
    return own ? place(*own, EdgeKind::link) : own;
}

std::string References::with_part(std::string file, std::string_view reference, TypeId type) const {
    const std::size_t mark = reference.rfind('#');
    if (mark == std::string_view::npos || file.empty()) return file;
    if (reference.ends_with('\r')) reference.remove_suffix(1);
    // Then the `#` is in the name of the file, or of a folder.
    if (ascii_lower(reference).ends_with(ascii_lower(file_name_of(file)))) return file;
    std::string part = std::string{file}.append(reference.substr(mark));
    return setup_.as_part(part, type) ? part : file;
}

std::vector<std::string> References::candidates(std::string_view reference, TypeId type) const {
    if (const Edge* edge = edge_for(reference)) return {with_part(edge->target, reference, type), edge->target};
    const Result<std::string> own = resolve_reference(own_address(), reference);
    if (!own) return {};
    return from_.mapped != nullptr ? std::vector{from_.mapped->mapping().mounted(*own), *own} : std::vector{*own};
}

const Edge* References::edge_for(std::string_view reference) const {
    constexpr std::size_t few = 8;
    if (edges_.size() <= few) {
        const auto edge = std::ranges::find(edges_, reference, &Edge::reference);
        return edge != edges_.end() ? &*edge : nullptr;
    }
    if (!by_reference_) {
        by_reference_ = std::make_unique<Index>();
        for (const Edge& edge : edges_) by_reference_->emplace(edge.reference, &edge);
    }
    const auto edge = by_reference_->find(reference);
    return edge != by_reference_->end() ? edge->second : nullptr;
}

std::string References::own_address() const {
    const std::string& address = from_.info.address;
    return from_.mapped != nullptr ? from_.mapped->mapping().own(address).value_or(address) : address;
}

// For a file that a mapped source may or may not show.
std::string References::place(const std::string& own, EdgeKind kind) {
    const Mapping& mapping = from_.mapped->mapping();
    if (mapping.prefix().empty()) return mapping.mounted(own);
    if (std::string present = first_present(own, kind); !present.empty()) return present;
    return mapping.shows(own) ? mapping.mounted(own) : own;
}

// Empty if no mount has it, in either place. For a part of a file that is there, it gives the file.
std::string References::first_present(const std::string& own, EdgeKind kind) {
    std::vector<std::string> places{from_.mapped != nullptr ? from_.mapped->mapping().mounted(own) : own};
    if (from_.mapped != nullptr && !from_.mapped->mapping().prefix().empty()) places.push_back(own);
    for (std::string& address : places) {
        if (is_present(address, kind)) return std::move(address);
        const std::size_t mark = address.rfind('#');
        if (mark == std::string::npos || mark == 0) continue;
        address.resize(mark);
        if (is_present(address, kind)) return std::move(address);
    }
    return {};
}

bool References::is_present(const std::string& address, EdgeKind kind) {
    // A source that is alone has already looked.
    const bool alone = from_.mapped == nullptr && setup_.stack().mounts().size() == 1;
    const Result<Found> found = alone ? Error{ErrorCode::not_found} : setup_.stack().find(address, {});
    // An edit to a file that is only linked to is no reason to reload.
    if (!found || kind == EdgeKind::need) seen_.push_back({address, found ? found->mount : MountId{}});
    return found || found.error().code() != ErrorCode::not_found;
}

}  // namespace larder::internal::assets
