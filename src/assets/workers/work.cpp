#include "assets/workers/work.hpp"

#include "assets/access.hpp"
#include "assets/graph/record_store.hpp"
#include "assets/workers/reads.hpp"

namespace larder::internal::assets {
namespace {

Error no_loader(const Setup& setup, std::string_view address, TypeId type) {
    std::string globs;
    for (const LoaderEntry& entry : setup.loaders()) {
        if (entry.loader->type == type && !entry.serves_parts())
            globs.append(globs.empty() ? "" : ", ").append(entry.pattern);
    }
    std::string reason = "no loader gives " + std::string{type.name};
    reason += globs.empty() ? "; register one with add_loader" : " for this file; its loaders take " + globs;
    if (globs.empty() && type.name.starts_with("larder::")) {
        reason += ", or call its module's function for that, such as add_scene_loaders";
    }
    return {ErrorCode::no_loader, std::move(reason), std::string{address}};
}

NextStep survey_some(Job& job) {
    Work& work = *job.work;
    if (!work.survey) {
        Result<std::unique_ptr<Survey>> begun = Survey::begin(*work.setup, *job.request.members, job.request.type);
        if (!begun) {
            work.failure = begun.error();
            return NextStep::deliver;
        }
        work.survey = *std::move(begun);
    }
    if (!work.survey->advance()) return NextStep::look_further;
    work.needs.emplace().wanted() = work.survey->take_members();
    work.tally = work.survey->take_tally();
    work.survey.reset();
    return NextStep::deliver;
}

NextStep make_alias(Job& job, std::string target) {
    job.work->needs.emplace().add(std::move(target), job.request.type, false);
    return NextStep::deliver;
}

/// For an address that no mount has. A part reads nothing, and its loader's `decode` does nothing.
NextStep make_part_or_fail(Job& job, const Error& miss) {
    Work& work = *job.work;
    const std::string_view address = job.record->address();
    const bool missing = miss.code() == ErrorCode::not_found;
    if (const std::optional<PartAddress> part =
            missing ? work.setup->as_part(address, job.request.type) : std::nullopt) {
        work.loader = part->entry;
        work.needs.emplace().add(std::string{part->whole}, work.loader->loader->whole, false);
        auto context = detail::Access::context<DecodeContext>(job);
        const Result<void*> decoded = work.loader->loader->decode(context);
        if (decoded) work.decoded = *decoded;
        if (!decoded) work.failure = decoded.error();
    } else if (const std::optional<PartAddress> other = missing ? work.setup->as_part(address, {}) : std::nullopt) {
        const std::string reason = "no loader gives this part as " + std::string{job.request.type.name} +
                                   "; one gives it as " + std::string{other->entry->loader->type.name};
        work.failure = Error{ErrorCode::no_loader, reason, std::string{address}};
    } else {
        work.failure = work.setup->explain(miss, address);
    }
    return NextStep::deliver;
}

NextStep find_file(Job& job, Found& found) {
    Work& work = *job.work;
    const std::string_view address = job.record->address();
    const TypeId type = job.request.type;
    const Result<void> present = work.setup->stack().find(address, type, found);
    if (!present) return make_part_or_fail(job, present.error());
    if (found.info.address != address) return make_alias(job, found.info.address);
    work.loader = work.setup->loader_for(address, type, *found.source);
    if (work.loader == nullptr) {
        work.failure = no_loader(*work.setup, address, type);
    } else if (const Result<void> here = ensure_fetched(job, found); !here) {
        work.failure = here.error();
    }
    return work.failure ? NextStep::deliver : NextStep::read;
}

void end_reading(Work& work) {
    Found& found = work.reading->found;
    work.origin = {found.mount, found.info.size, std::move(found.info.bundle), std::move(found.info.storage)};
    work.reading->bytes = {};
    const bool finish_looks_up_needs = work.loader != nullptr && work.loader->loader->two_steps;
    if (!finish_looks_up_needs) work.reading.reset();
}

}  // namespace

NextStep look_up(Job& job) {
    Work& work = *job.work;
    if (gives_up(job)) return NextStep::deliver;
    if (job.request.members) return survey_some(job);
    if (job.request.as_alias) return make_alias(job, std::string{job.record->address()});

    work.read_start = job.record->store->now();
    work.reading = std::make_unique<Reading>();
    const NextStep next = find_file(job, work.reading->found);
    if (next == NextStep::deliver) end_reading(work);
    return next;
}

void take_answer(Work& work, Result<ReadData>& answer) {
    if (!answer) {
        work.failure = answer.error();
        return;
    }
    work.reading->bytes = std::move(answer->bytes);
    Storage& kept = work.reading->found.info.storage;
    if (kept && answer->storage && kept != answer->storage) {
        kept = std::make_shared<std::pair<Storage, Storage>>(std::move(kept), std::move(answer->storage));
    } else if (answer->storage) {
        kept = std::move(answer->storage);
    }
}

void decode(Job& job) {
    Work& work = *job.work;
    const RecordStore& store = *job.record->store;
    work.decoder = std::this_thread::get_id();
    work.decode_start = work.decode_end = store.now();
    if (!gives_up(job) && !work.failure) {
        References& references = work.reading->references.emplace(*work.setup, work.reading->found, work.files_seen);
        if (const Result<void> edges = references.read_edges()) {
            work.needs.emplace();
            work.cost = work.reading->bytes.size();
            auto context = detail::Access::context<DecodeContext>(job);
            const Result<void*> decoded = work.loader->loader->decode(context);
            if (decoded) {
                work.decoded = *decoded;
                work.needs->add_remaining(*work.setup, references);
            } else {
                work.failure = decoded.error();
            }
        } else {
            work.failure = edges.error();
        }
        work.decode_end = store.now();
    }
    end_reading(work);
    if (work.decoded == nullptr) work.cost = 0;
}

}  // namespace larder::internal::assets
