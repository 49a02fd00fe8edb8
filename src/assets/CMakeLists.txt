larder_add_module(assets
    SOURCES
        support/checks.cpp support/garbage.cpp support/trace.cpp
        graph/graph.cpp graph/record_store.cpp
        mounts/library.cpp mounts/mapped_source.cpp mounts/mapping.cpp mounts/miss.cpp mounts/mount.cpp
        mounts/mount_index.cpp mounts/mount_stack.cpp mounts/mount_table.cpp mounts/removals.cpp mounts/setup.cpp
        mounts/sorted_addresses.cpp mounts/suggestions.cpp
        workers/admission.cpp workers/contexts.cpp workers/late_bytes.cpp workers/need_list.cpp workers/parts.cpp
        workers/reads.cpp workers/references.cpp workers/scheduler.cpp workers/survey.cpp workers/work.cpp
        residency/residency.cpp
        loads/cycle_search.cpp loads/finisher.cpp loads/job_stages.cpp loads/jobs.cpp loads/linker.cpp loads/loads.cpp
        loads/priorities.cpp loads/progress.cpp
        reloads/recheck.cpp reloads/reloads.cpp reloads/versions.cpp
        assets.cpp core.cpp handle.cpp inspection.cpp notices.cpp plain_reads.cpp shutdown.cpp
    PUBLIC larder::core)
# As one file it compiles several times faster, and its many small steps inline into each other.
set_target_properties(larder_assets PROPERTIES UNITY_BUILD ON)
