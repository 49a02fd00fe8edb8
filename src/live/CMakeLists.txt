larder_add_module(live
    SOURCES cleaner.cpp client.cpp content.cpp disk.cpp downloader.cpp folder.cpp group_jobs.cpp job_list.cpp live.cpp
            loads.cpp part_writer.cpp patching.cpp piece_queue.cpp plan.cpp pump.cpp reply.cpp segment.cpp
            segment_format.cpp selection.cpp shelf.cpp site_files.cpp source.cpp state.cpp store.cpp stored_reader.cpp
            ticket.cpp update_job.cpp
    PUBLIC larder::pack
    PRIVATE larder::site)

# In a unity build, g++ takes each coroutine's frame for a class in a header that has members of no linkage.
target_compile_options(larder_live PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
