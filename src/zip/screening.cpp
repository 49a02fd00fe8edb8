#include "zip/screening.hpp"

#include <algorithm>

namespace larder::internal::zip {
namespace {

/// Deflate's shortest code, of two bits, stands for at most 258 bytes.
constexpr std::uint64_t highest_deflate_ratio = 1032;

Fault fault_in_sizes(const Entry& entry) {
    if (entry.method == stored_method) return entry.size == entry.stored_size ? Fault::none : Fault::false_size;
    if (entry.method != deflated_method) return Fault::unknown_method;
    const bool possible = entry.size == 0 || (entry.size - 1) / highest_deflate_ratio < entry.stored_size;
    return possible ? Fault::none : Fault::false_size;
}

bool ends_before(const Entry& entry, std::uint64_t limit) {
    return entry.header_offset + local_header_size <= limit &&
           entry.stored_size <= limit - entry.header_offset - local_header_size;
}

bool has_local_header(const ZipFile& file, const Entry& entry) {
    const Result<Bytes> start = file.read(entry.header_offset, local_header_signature.size());
    return start && start->text() == local_header_signature;
}

/// What it holds beyond `max_ratio` times its own bytes.
std::uint64_t excess_of(const Claim& claim, std::uint32_t max_ratio) {
    const std::uint64_t size = claim.entry->size;
    return size / max_ratio < claim.own_bytes ? 0 : size - claim.own_bytes * max_ratio;
}

}  // namespace

void screen_records(const ZipFile& file, Directory& directory) {
    std::vector<Entry*> entries;
    entries.reserve(directory.records.size());
    for (Record& record : directory.records) {
        if (record.entry.fault == Fault::none) record.entry.fault = fault_in_sizes(record.entry);
        entries.push_back(&record.entry);
    }
    if (!std::ranges::is_sorted(entries, {}, &Entry::header_offset)) {
        std::ranges::stable_sort(entries, {}, &Entry::header_offset);
    }
    const auto blame = [](Entry& entry, Fault fault) {
        if (entry.fault == Fault::none) entry.fault = fault;
    };
    Entry* previous = nullptr;
    for (Entry* entry : entries) {
        entry->limit = directory.offset;
        const bool intrudes = previous != nullptr && !ends_before(*previous, entry->header_offset);
        // An entry whose place is wrong must not cost the one that it points into.
        if (entry->header_offset >= directory.offset || (intrudes && !has_local_header(file, *entry))) {
            blame(*entry, Fault::misplaced);
        } else if (intrudes && entry->header_offset == previous->header_offset) {
            blame(*entry, Fault::overlapping);
        } else {
            if (previous != nullptr) previous->limit = entry->header_offset;
            previous = entry;
        }
    }
    for (Entry* entry : entries) {
        if (!ends_before(*entry, entry->limit)) blame(*entry, Fault::overlapping);
    }
}

void screen_growth(std::vector<Claim> claims, std::uint32_t max_ratio) {
    if (max_ratio == 0) return;
    const auto excess = [max_ratio](const Claim& claim) { return excess_of(claim, max_ratio); };
    std::erase_if(claims, [&](const Claim& claim) { return claim.entry->fault != Fault::none || excess(claim) == 0; });
    std::ranges::stable_sort(claims, {}, excess);
    std::uint64_t left = growth_allowance;
    for (const Claim& claim : claims) {
        if (excess(claim) > left) {
            claim.entry->fault = Fault::bomb;
        } else {
            left -= excess(claim);
        }
    }
}

}  // namespace larder::internal::zip
