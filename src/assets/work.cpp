#include "assets/work.hpp"

#include "assets/access.hpp"
#include "assets/home.hpp"

namespace larder::internal::assets {
namespace {

Error no_loader(const Setup& setup, std::string_view address, TypeId type) {
    std::string globs;
    for (const LoaderEntry& entry : setup.loaders()) {
        if (entry.loader->type == type) globs.append(globs.empty() ? "" : ", ").append(entry.pattern);
    }
    std::string reason = "no loader gives " + std::string{type.name};
    reason += globs.empty() ? "; register one with add_loader" : " for this file; its loaders take " + globs;
    if (globs.empty() && type.name.starts_with("larder::")) {
        reason += ", or call its module's function for that, such as add_scene_loaders";
    }
    return {ErrorCode::no_loader, std::move(reason), std::string{address}};
}

}  // namespace

bool look_up(Job& job) {
    Work& work = *job.work;
    const std::string_view address = job.record->address();
    if (gives_up(job)) return false;
    if (job.members) {
        survey_group(job);
        return false;
    }
    work.read_start = job.record->home->now();
    Result<Found> found = work.setup->find(address, job.type);
    if (!found) {
        work.failure = work.setup->explain(found.error(), address);
        return false;
    }
    work.found = *std::move(found);
    if (work.found.info.address != address) {
        work.needs.emplace(address, std::vector<Edge>{}).add(work.found.info.address, job.type, false);
        return false;
    }
    work.loader = work.setup->loader_for(address, job.type, *work.found.source);
    if (work.loader == nullptr) work.failure = no_loader(*work.setup, address, job.type);
    return work.loader != nullptr;
}

void take_answer(Work& work, Result<ReadData>& answer) {
    if (!answer) {
        work.failure = answer.error();
        return;
    }
    work.bytes = std::move(answer->bytes);
    Storage& kept = work.found.info.storage;
    if (kept && answer->storage && kept != answer->storage) {
        kept = std::make_shared<std::pair<Storage, Storage>>(std::move(kept), std::move(answer->storage));
    } else if (answer->storage) {
        kept = std::move(answer->storage);
    }
}

void decode(Job& job) {
    Work& work = *job.work;
    const Home& home = *job.record->home;
    const std::string_view address = job.record->address();
    work.decoder = std::this_thread::get_id();
    work.decode_start = work.decode_end = home.now();
    if (!gives_up(job) && !work.failure) {
        Result<std::vector<Edge>> edges = work.found.source->edges(address);
        if (edges) {
            work.needs.emplace(address, *std::move(edges));
            work.cost = work.bytes.size();
            auto context = detail::Access::context<DecodeContext>(job);
            const Result<void*> decoded = work.loader->decode(context);
            if (decoded) {
                work.decoded = *decoded;
                work.needs->add_remaining(*work.setup);
            } else {
                work.failure = decoded.error();
            }
        } else {
            work.failure = edges.error();
        }
        work.decode_end = home.now();
    }
    work.bytes = {};
    if (work.decoded == nullptr) work.cost = 0;
}

}  // namespace larder::internal::assets
