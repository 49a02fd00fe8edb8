#include "assets/graph/record_store.hpp"
#include "assets/workers/reads.hpp"
#include "assets/workers/work.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder {

std::string_view DecodeContext::address() const noexcept {
    return job_.record->address();
}

const Bytes& DecodeContext::bytes() const noexcept {
    return job_.work->reading->bytes;
}

std::string_view DecodeContext::text() const noexcept {
    return internal::without_bom(bytes().text());
}

const AssetInfo& DecodeContext::info() const noexcept {
    return job_.work->reading->found.info;
}

std::span<const Edge> DecodeContext::edges() const noexcept {
    return job_.work->reading->references->edges();
}

std::shared_ptr<detail::NeedCell> DecodeContext::add_need(std::string_view reference, TypeId type,
                                                          const NeedOptions& options) {
    internal::assets::Work& work = *job_.work;
    Result<std::string> target = work.reading->references->file_of(reference);
    if (!target && !options.optional && !work.failure) work.failure = target.error();
    if (!target || target->empty()) return nullptr;
    // The loader's choice stands in place of whichever part would load by default.
    if (reference.find('#') != std::string_view::npos) decline(reference);
    std::string address = work.reading->references->with_part(*std::move(target), reference, type);
    type = work.setup->type_for(address, type);
    internal::assets::Wanted& wanted = work.needs->add(std::move(address), type, options.optional);
    if (!wanted.cell) wanted.cell = std::make_shared<detail::NeedCell>();
    return wanted.cell;
}

void DecodeContext::decline(std::string_view reference) {
    if (Result<std::string> target = resolve(reference)) job_.work->needs->decline(*std::move(target));
}

Result<std::string> DecodeContext::resolve(std::string_view reference) const {
    internal::assets::References& references = *job_.work->reading->references;
    Result<std::string> file = references.file_of(reference);
    if (!file) return file;
    if (!file->empty()) return references.with_part(*std::move(file), reference, {});
    return Error{ErrorCode::not_found, "refers to \"" + std::string{reference} + "\", which is not in the content",
                 std::string{address()}};
}

Result<Bytes> DecodeContext::read(std::string_view reference) {
    const Result<std::string> file = job_.work->reading->references->file_of(reference);
    if (!file || file->empty()) return resolve(reference).error();
    return internal::assets::read_for_loader(job_, *file);
}

bool DecodeContext::cancelled() const noexcept {
    return internal::assets::gives_up(job_);
}

void DecodeContext::set_cost(std::uint64_t bytes) noexcept {
    job_.work->cost = bytes;
}

std::pmr::memory_resource* DecodeContext::memory() const noexcept {
    return job_.record->store->memory();
}

Source& DecodeContext::source() const noexcept {
    const internal::assets::Found& found = job_.work->reading->found;
    const bool typed = job_.work->loader->options.source != TypeId{};
    return typed && found.info.origin != nullptr ? *found.info.origin : *found.source;
}

std::string_view FinishContext::address() const noexcept {
    return job_.record->address();
}

std::shared_ptr<detail::NeedCell> FinishContext::find_need(std::string_view reference, TypeId type) {
    for (const std::string& address : job_.work->reading->references->candidates(reference, type)) {
        const internal::assets::Wanted* wanted = job_.work->needs->find(address, type);
        if (wanted == nullptr) continue;
        auto cell = std::make_shared<detail::NeedCell>();
        cell->point_at(*wanted->target);
        return cell;
    }
    return nullptr;
}

std::chrono::nanoseconds FinishContext::time_left() const noexcept {
    if (job_.deadline == std::chrono::nanoseconds::max()) return job_.deadline;
    return std::max(job_.deadline - job_.record->store->now(), std::chrono::nanoseconds{});
}

void FinishContext::set_cost(std::uint64_t bytes) noexcept {
    job_.work->cost = bytes;
}

}  // namespace larder
