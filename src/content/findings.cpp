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

    bool flag() { return value<std::uint8_t>() != 0; }
    std::string text() { return std::string{take(value<std::uint32_t>())}; }
};

void put_references_in_memo(std::string& memo, const std::vector<FoundReference>& references) {
    put_in_memo(memo, static_cast<std::uint32_t>(references.size()));
    for (const FoundReference& reference : references) {
        put_text_in_memo(memo, reference.written);
        put_in_memo(memo, reference.kind);
        put_in_memo(memo, reference.rule);
        put_in_memo(memo, reference.certainty);
        for (const bool flag : {reference.inferred, reference.paired, reference.may_be_region}) put_in_memo(memo, flag);
    }
}

std::vector<FoundReference> take_references(MemoReader& reader) {
    std::vector<FoundReference> references;
    for (auto left = reader.value<std::uint32_t>(); left > 0 && !reader.rest.empty(); --left) {
        references.push_back({reader.text(), reader.value<EdgeKind>(), reader.value<PathRule>(),
                              reader.value<Certainty>(), reader.flag(), reader.flag(), reader.flag()});
    }
    return references;
}

/// Moves the first of each spelling to `kept`. `seen` holds pointers into it, so it must have room for all.
void keep_first_spellings(std::vector<FoundReference>& references, std::vector<FoundReference>& kept,
                          std::unordered_map<std::string_view, FoundReference*>& seen) {
    for (FoundReference& reference : references) {
        if (const auto first = seen.find(reference.written); first == seen.end()) {
            FoundReference& moved = kept.emplace_back(std::move(reference));
            seen.emplace(moved.written, &moved);
        } else if (reference.kind == EdgeKind::need && first->second->kind != EdgeKind::need) {
            first->second->kind = EdgeKind::need;
            first->second->inferred = reference.inferred;
        }
    }
}

}  // namespace

void Findings::add(FoundReference reference) {
    const bool stated = reference.certainty == Certainty::stated;
    if (reference.written.size() > max_address_size) {
        const ScanFailure too_long{ErrorCode::limit_exceeded, "a reference is longer than 4096 bytes"};
        if (stated && (failures.empty() || failures.back() != too_long)) failures.push_back(too_long);
    } else if (!reference.written.empty()) {
        reference.inferred |= !stated;
        (stated ? references : possible).push_back(std::move(reference));
    }
}

void Findings::guess(std::string_view written, EdgeKind kind, PathRule rule) {
    add({std::string{written}, kind, rule, Certainty::guess});
}

void Findings::mark_all(bool FoundReference::* flag) {
    for (FoundReference& reference : references) reference.*flag = true;
}

void Findings::fail(std::string reason, ErrorCode code) {
    failures.push_back({code, std::move(reason)});
}

void Findings::remark(std::string reason, ErrorCode code) {
    failures.push_back({code, std::move(reason), false});
}

void Findings::remove_repeats() {
    if (references.size() + possible.size() < 2) return;
    std::unordered_map<std::string_view, FoundReference*> seen;
    for (std::vector<FoundReference>* list : {&references, &possible}) {
        std::vector<FoundReference> kept;
        kept.reserve(list->size());
        keep_first_spellings(*list, kept, seen);
        list->swap(kept);
    }
}

std::string Findings::to_memo(std::uint64_t scanners) const {
    std::string memo;
    // Most files refer to nothing, and then the check alone says so.
    if (*this != Findings{}) {
        put_in_memo(memo, digest);
        put_in_memo(memo, understood);
        put_in_memo(memo, legacy_text);
        put_references_in_memo(memo, references);
        put_references_in_memo(memo, possible);
        put_in_memo(memo, static_cast<std::uint32_t>(strings.size()));
    }
    for (const FoundString& found : strings) {
        put_text_in_memo(memo, found.text);
        put_in_memo(memo, found.framing);
    }
    for (const ScanFailure& failure : failures) {
        put_in_memo(memo, failure.code);
        put_text_in_memo(memo, failure.reason);
        put_in_memo(memo, failure.loses_references);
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
    findings.understood = reader.flag();
    findings.legacy_text = reader.flag();
    findings.references = take_references(reader);
    findings.possible = take_references(reader);
    for (auto left = reader.value<std::uint32_t>(); left > 0 && !reader.rest.empty(); --left) {
        findings.strings.push_back({reader.text(), reader.value<FoundString::Framing>()});
    }
    while (!reader.rest.empty()) findings.failures.push_back({reader.value<ErrorCode>(), reader.text(), reader.flag()});
    return findings;
}

}  // namespace larder::internal
