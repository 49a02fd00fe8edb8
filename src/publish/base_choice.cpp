#include "publish/base_choice.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace larder::internal::publishing {
namespace {

/// A shorter run costs less as a match in the frame.
constexpr std::size_t shortest_copy = 64 << 10;
constexpr std::uint64_t page_size = 16 << 10;

/// Compares new bytes with the sources, keeping the chunks that it decoded last.
class SourceComparer {
public:
    explicit SourceComparer(const PatchInputs& inputs) : inputs_(inputs) {}

    /// How many bytes at the start of `bytes` are those from `place` on.
    std::size_t match_forwards(ByteSpan bytes, const Place& place) {
        std::size_t count = 0;
        while (count < bytes.size()) {
            const std::uint64_t offset = place.offset + count;
            const Bytes old = chunk(place.source, offset).slice(offset % pack::chunk_size, bytes.size() - count);
            const bool all_equal = !old.empty() && std::memcmp(old.data(), bytes.data() + count, old.size()) == 0;
            if (!all_equal)
                return count + (std::mismatch(old.begin(), old.end(), bytes.data() + count).first - old.begin());
            count += old.size();
        }
        return count;
    }

    /// How many bytes at the end of `bytes` are those before `place`.
    std::size_t match_backwards(ByteSpan bytes, const Place& place) {
        std::size_t count = 0;
        while (count < bytes.size() && count < place.offset) {
            const std::uint64_t last = place.offset - count - 1;
            const Bytes held = chunk(place.source, last).slice(0, last % pack::chunk_size + 1);
            const ByteSpan old = ByteSpan{held}.last(std::min(held.size(), bytes.size() - count));
            const auto differs =
                std::mismatch(old.rbegin(), old.rend(), bytes.rbegin() + static_cast<std::ptrdiff_t>(count)).first;
            count += static_cast<std::size_t>(differs - old.rbegin());
            if (old.empty() || differs != old.rend()) break;
        }
        return count;
    }

    const Result<void>& outcome() const noexcept { return outcome_; }

private:
    /// The chunk that holds `offset`. Empty past the end, or if it cannot be read.
    Bytes chunk(std::size_t source, std::uint64_t offset) {
        constexpr std::size_t most_chunks = 64;
        const std::pair key{source, offset - offset % pack::chunk_size};
        if (const auto held = chunks_.find(key); held != chunks_.end()) return held->second;
        if (chunks_.size() == most_chunks) chunks_.clear();
        const Result<ReadData> data = inputs_.old.reader->read(inputs_.old.asset(inputs_.changes.sources()[source]),
                                                               {key.second, pack::chunk_size});
        if (!data) outcome_ = data.error();
        return chunks_[key] = data ? data->bytes : Bytes{};
    }

    const PatchInputs& inputs_;
    std::map<std::pair<std::size_t, std::uint64_t>, Bytes> chunks_;
    Result<void> outcome_;
};

/// A place in an output piece whose bytes were probably at `old`.
struct Hit {
    std::size_t position = 0;
    Place old;
};

/// A run of an output piece that is certainly at `old`.
struct Run {
    std::size_t start = 0;
    std::size_t size = 0;
    Place old;
};

/// Whether no byte is much commoner than the others, as in what is already compressed.
bool looks_like_noise(ByteSpan bytes) {
    std::array<std::uint64_t, 256> counts{};
    for (const std::byte byte : bytes) ++counts[static_cast<std::uint8_t>(byte)];
    std::uint64_t equal_pairs = 0;
    for (const std::uint64_t count : counts) equal_pairs += count * count;
    return 200 * equal_pairs < std::uint64_t{bytes.size()} * bytes.size();
}

class BaseChooser {
public:
    BaseChooser(const PatchInputs& inputs, site::Block& block) : inputs_(inputs), block_(block), comparer_(inputs) {}

    Result<void> choose(ByteSpan plain) && {
        std::size_t start = 0;
        for (const site::Piece& piece : block_.outputs) {
            study(piece, plain.subspan(start, piece.size), start);
            start += piece.size;
        }
        choose_pages();
        block_.base.insert(block_.base.end(), copied_.begin(), copied_.end());
        return comparer_.outcome();
    }

private:
    using Page = std::pair<std::size_t, std::uint64_t>;  ///< A source, and a number.

    std::uint64_t size_of(std::size_t source) const {
        return inputs_.old.asset(inputs_.changes.sources()[source]).size;
    }

    void study(const site::Piece& piece, ByteSpan bytes, std::size_t start_in_block) {
        std::optional<std::size_t> counterpart = inputs_.changes.counterpart(piece.asset);
        if (counterpart && !inputs_.changes.may_build_on(piece.asset, *counterpart)) counterpart.reset();
        const std::vector<Hit> hits = find_hits(piece, bytes, counterpart);
        const std::vector<Run> runs = find_runs(piece, bytes, counterpart, hits);

        std::size_t end = 0;
        auto hit = hits.begin();
        const Run* before = nullptr;
        const auto take_gap = [&](std::size_t gap_end, const Run* after) {
            bool has_hits = false;
            for (; hit != hits.end() && hit->position < gap_end; ++hit) {
                if (hit->position < end) continue;
                ++votes_[{hit->old.source, hit->old.offset / page_size}];
                has_hits = true;
            }
            const ByteSpan gap = bytes.subspan(end, gap_end - end);
            if (gap.empty() || (!has_hits && gap.size() > 16 * inputs_.anchors.spacing() && looks_like_noise(gap)))
                return;
            if (before != nullptr) want_around({before->old.source, before->old.offset + before->size}, gap.size());
            if (after != nullptr && before == nullptr) {
                want_around(
                    {after->old.source, after->old.offset - std::min<std::uint64_t>(after->old.offset, gap.size())},
                    gap.size());
            }
            if (runs.empty() && counterpart) want_around(same_place(piece, *counterpart), gap.size());
        };
        for (const Run& run : runs) {
            take_gap(run.start, &run);
            add_copy(start_in_block, run);
            end = run.start + run.size;
            before = &run;
        }
        take_gap(bytes.size(), nullptr);
    }

    /// As far through the source as the piece is through its asset.
    Place same_place(const site::Piece& piece, std::size_t source) const {
        const std::uint64_t pages = inputs_.target.asset(piece.asset).size / page_size + 1;
        return {source, piece.offset / page_size * (size_of(source) / page_size + 1) / pages * page_size};
    }

    std::vector<Hit> find_hits(const site::Piece& piece, ByteSpan bytes, std::optional<std::size_t> counterpart) const {
        std::vector<Hit> hits;
        if (inputs_.changes.sources().empty()) return hits;
        Hit last{0, counterpart ? same_place(piece, *counterpart) : Place{}};
        for (const Anchor& anchor : inputs_.anchors.anchors_of(bytes)) {
            const auto position = static_cast<std::size_t>(anchor.position);
            const std::optional<Place> old = inputs_.anchors.find(
                anchor.fingerprint, {last.old.source, last.old.offset + (position - last.position)});
            if (old && inputs_.changes.may_build_on(piece.asset, old->source))
                last = hits.emplace_back(Hit{position, *old});
        }
        return hits;
    }

    std::vector<Run> find_runs(const site::Piece& piece, ByteSpan bytes, std::optional<std::size_t> counterpart,
                               std::span<const Hit> hits) {
        std::vector<Run> runs;
        if (bytes.size() < shortest_copy) return runs;
        std::size_t copied_end = 0;
        std::size_t compared_end = 0;
        const auto try_at = [&](std::size_t position, const Place& old) {
            if (position < compared_end) return;
            const std::size_t ahead = comparer_.match_forwards(bytes.subspan(position), old);
            const std::size_t behind = comparer_.match_backwards(bytes.subspan(copied_end, position - copied_end), old);
            compared_end = position + ahead;
            if (behind + ahead < shortest_copy) return;
            runs.push_back({position - behind, behind + ahead, {old.source, old.offset - behind}});
            copied_end = compared_end;
        };
        // Bytes that never vary have no anchors.
        if (counterpart) try_at(0, {*counterpart, piece.offset});
        // Only where a later hit agrees, or the chunks of a scattered asset would be decoded over and over.
        auto later = hits.begin();
        for (const Hit& hit : hits) {
            while (later != hits.end() && later->position < hit.position + shortest_copy / 2) ++later;
            if (later != hits.end() && later->old.source == hit.old.source &&
                later->old.offset - hit.old.offset == later->position - hit.position) {
                try_at(hit.position, hit.old);
            }
        }
        return runs;
    }

    void add_copy(std::size_t start_in_block, const Run& run) {
        const auto size = static_cast<std::uint32_t>(run.size);
        block_.copies.push_back({static_cast<std::uint32_t>(start_in_block + run.start), size});
        copied_.push_back({inputs_.changes.sources()[run.old.source], run.old.offset, size});
        room_ -= run.size;
    }

    /// The `size` bytes at `place`, and a margin on each side.
    void want_around(const Place& place, std::size_t size) {
        const std::uint64_t margin = size / 8 + page_size;
        const std::uint64_t end = std::min(place.offset + size + margin, size_of(place.source));
        for (std::uint64_t page = (place.offset - std::min(place.offset, margin)) / page_size; page * page_size < end;
             ++page) {
            ++votes_[{place.source, page}];
        }
    }

    void choose_pages() {
        std::vector<std::pair<Page, std::size_t>> ranked(votes_.begin(), votes_.end());
        const auto bytes_in = [&](const Page& page) {
            return static_cast<std::uint32_t>(std::min(page_size, size_of(page.first) - page.second * page_size));
        };
        std::ranges::stable_sort(ranked, [&](const auto& one, const auto& other) {
            return one.second * std::uint64_t{bytes_in(other.first)} >
                   other.second * std::uint64_t{bytes_in(one.first)};
        });
        std::set<Page> chosen;
        for (const auto& [page, votes] : ranked) {
            if (bytes_in(page) > room_) continue;
            room_ -= bytes_in(page);
            chosen.insert(page);
        }
        for (const Page& page : chosen) {
            const site::Piece piece{inputs_.changes.sources()[page.first], page.second * page_size, bytes_in(page)};
            site::Piece* const last = block_.base.empty() ? nullptr : &block_.base.back();
            if (last != nullptr && last->asset == piece.asset && last->offset + last->size == piece.offset) {
                last->size += piece.size;
            } else {
                block_.base.push_back(piece);
            }
        }
    }

    const PatchInputs& inputs_;
    site::Block& block_;
    SourceComparer comparer_;
    std::size_t room_ = site::max_base_size;
    std::vector<site::Piece> copied_;
    std::map<Page, std::size_t> votes_;
};

}  // namespace

Result<void> choose_base(const PatchInputs& inputs, ByteSpan plain, site::Block& block) {
    return BaseChooser{inputs, block}.choose(plain);
}

}  // namespace larder::internal::publishing
