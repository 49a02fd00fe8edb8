#include "content/findings.hpp"

#include "content/digest.hpp"
#include "core/address_parts.hpp"

#include <cstring>
#include <unordered_map>

namespace larder::internal {
namespace {

template <class Value>
void put_in_memo(std::string& memo, Value value) {
    memo.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void put_text_in_memo(std::string& memo, std::string_view text) {
    put_in_memo(memo, static_cast<std::uint32_t>(text.size()));
    memo += text;
}

/// Gives zeros and empty text once the memo has run out.
struct MemoReader {
    std::string_view rest;

    std::string_view take(std::size_t size) {
        const std::string_view taken = rest.substr(0, size);
        rest.remove_prefix(taken.size());
        return taken;
    }

    template <class Value>
    Value value() {
        Value read{};
        if (const std::string_view bytes = take(sizeof read); bytes.size() == sizeof read) {
            std::memcpy(&read, bytes.data(), bytes.size());
        }
        return read;
    }

    std::string text() { return std::string{take(value<std::uint32_t>())}; }
};

}  // namespace

void Findings::add(std::string_view written, EdgeKind kind, PathRule rule) {
    if (written.size() > max_address_size) {
        const ScanFailure too_long{ErrorCode::limit_exceeded, "a reference is longer than 4096 bytes"};
        if (failures.empty() || failures.back() != too_long) failures.push_back(too_long);
    } else if (!written.empty()) {
        references.push_back({std::string{written}, kind, rule});
    }
}

void Findings::fail(std::string reason, ErrorCode code) {
    failures.push_back({code, std::move(reason)});
}

void Findings::remove_repeats() {
    if (references.size() < 2) return;
    std::vector<FoundReference> kept;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const FoundReference& reference : references) {
        const auto [place, fresh] = places.try_emplace(reference.written, kept.size());
        if (fresh) kept.push_back(reference);
        if (reference.kind == EdgeKind::need) kept[place->second].kind = EdgeKind::need;
    }
    references = std::move(kept);
}

std::string Findings::to_memo(std::uint64_t scanners) const {
    std::string memo;
    // Most files refer to nothing, and then the check alone says so.
    if (*this != Findings{}) {
        put_in_memo(memo, digest);
        put_in_memo(memo, static_cast<std::uint32_t>(references.size()));
    }
    for (const FoundReference& reference : references) {
        put_text_in_memo(memo, reference.written);
        put_in_memo(memo, reference.kind);
        put_in_memo(memo, reference.rule);
    }
    for (const ScanFailure& failure : failures) {
        put_in_memo(memo, failure.code);
        put_text_in_memo(memo, failure.reason);
    }
    put_in_memo(memo, digest_of(memo, scanners));
    return memo;
}

std::optional<Findings> Findings::from_memo(std::string_view memo, std::uint64_t scanners) {
    if (memo.size() < sizeof scanners) return {};
    MemoReader check{memo};
    MemoReader reader{check.take(memo.size() - sizeof scanners)};
    if (check.value<std::uint64_t>() != digest_of(reader.rest, scanners)) return {};
    Findings findings;
    findings.digest = reader.value<std::uint64_t>();
    for (auto left = reader.value<std::uint32_t>(); left > 0 && !reader.rest.empty(); --left) {
        findings.references.push_back({reader.text(), reader.value<EdgeKind>(), reader.value<PathRule>()});
    }
    while (!reader.rest.empty()) findings.failures.push_back({reader.value<ErrorCode>(), reader.text()});
    return findings;
}

}  // namespace larder::internal
