#include "core/mapped_file.hpp"

#include "core/platform/files.hpp"
#include "core/platform/process.hpp"

#include <algorithm>
#include <tuple>

namespace larder::internal {
namespace {

constexpr std::size_t noted_page_size = 4096;
constexpr std::size_t pages_in_a_word = 64;

/// A read is in a pass if this much before it has been read.
constexpr std::size_t shortest_pass = std::size_t{256} << 10U;

/// Of one asset. A longer read is a pass of its own, and a longer asset is likely to be streamed.
constexpr std::uint64_t longest_hint = std::uint64_t{8} << 20U;

/// Gives `visit` the number and the mask of each word that has a bit for `size` bytes at `offset`.
template <class Visit>
void for_each_word(std::ptrdiff_t offset, std::size_t size, Visit visit) {
    const std::size_t end = (static_cast<std::size_t>(offset) + size + noted_page_size - 1) / noted_page_size;
    for (std::size_t page = static_cast<std::size_t>(offset) / noted_page_size; page < end;) {
        const std::size_t first = page % pages_in_a_word;
        const std::size_t count = std::min(pages_in_a_word - first, end - page);
        visit(page / pages_in_a_word, ~std::uint64_t{0} >> (pages_in_a_word - count) << first);
        page += count;
    }
}

}  // namespace

MappedFile::MappedFile(Bytes bytes, std::pmr::memory_resource* memory)
    : bytes_(std::move(bytes)),
      noted_(empty() || !maps_without_copying ? 0 : bytes_.size() / (noted_page_size * pages_in_a_word) + 1,
             memory != nullptr ? memory : std::pmr::get_default_resource()) {}

void MappedFile::begin_read(ByteRange range) const noexcept {
    const std::span part = clamp(range);
    if (!note(part)) return;
    const bool in_a_pass =
        range.offset >= shortest_pass && is_noted(clamp({range.offset - shortest_pass, shortest_pass}));
    if (!in_a_pass) prepare_to_read(clamp({range.offset, std::min(range.size, longest_hint)}));
}

void MappedFile::read_ahead(ByteRange range) const noexcept {
    if (const std::span part = clamp(range); note(part)) prepare_to_read(part);
}

std::span<const std::byte> MappedFile::clamp(ByteRange range) const noexcept {
    const std::uint64_t offset = std::min<std::uint64_t>(range.offset, bytes_.size());
    const std::uint64_t size = std::min<std::uint64_t>(range.size, bytes_.size() - offset);
    return bytes().subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

bool MappedFile::note(std::span<const std::byte> part) const noexcept {
    if (!maps_without_copying || part.empty() || is_noted(part)) return false;
    for_each_word(part.data() - bytes_.data(), part.size(), [this](std::size_t word, std::uint64_t mask) {
        noted_[word].fetch_or(mask, std::memory_order_relaxed);
    });
    return true;
}

bool MappedFile::is_noted(std::span<const std::byte> part) const noexcept {
    bool all = true;
    for_each_word(part.data() - bytes_.data(), part.size(), [&](std::size_t word, std::uint64_t mask) {
        all = all && (noted_[word].load(std::memory_order_relaxed) & mask) == mask;
    });
    return all;
}

void ReadAhead::add(std::shared_ptr<const MappedFile> file, ByteRange range) {
    parts_.push_back({std::move(file), range.offset, range.offset + std::min(range.size, longest_hint)});
}

Storage ReadAhead::start() && {
    // Reading this much that nobody wants costs less than another request.
    constexpr std::uint64_t widest_gap = std::uint64_t{8} << 10U;
    std::ranges::sort(parts_, [](const Part& one, const Part& other) {
        return std::tie(one.file, one.start) < std::tie(other.file, other.start);
    });
    const auto files = std::make_shared<std::vector<std::shared_ptr<const MappedFile>>>();
    for (auto next = parts_.begin(); next != parts_.end();) {
        Part run = std::move(*next);
        for (++next; next != parts_.end() && next->file == run.file && next->start <= run.end + widest_gap; ++next) {
            run.end = std::max(run.end, next->end);
        }
        run.file->read_ahead({run.start, run.end - run.start});
        if (files->empty() || files->back() != run.file) files->push_back(std::move(run.file));
    }
    return files;
}

}  // namespace larder::internal
