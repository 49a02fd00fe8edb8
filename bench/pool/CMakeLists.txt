# Every peer from a library is optional. The benchmark prints a line about each that is absent.
larder_add_bench(pool SOURCES allocators.cpp larder_pool.cpp pool_bench.cpp LINK larder::pool)

find_path(LARDER_BOOST_POOL_INCLUDE boost/pool/pool.hpp)
if(LARDER_BOOST_POOL_INCLUDE)
    target_include_directories(pool_bench SYSTEM PRIVATE ${LARDER_BOOST_POOL_INCLUDE})
    target_compile_definitions(pool_bench PRIVATE LARDER_BENCH_BOOST_POOL)
endif()

find_path(LARDER_PLF_COLONY_INCLUDE plf_colony.h)
if(LARDER_PLF_COLONY_INCLUDE)
    target_sources(pool_bench PRIVATE colony.cpp)
    target_include_directories(pool_bench SYSTEM PRIVATE ${LARDER_PLF_COLONY_INCLUDE})
    target_compile_definitions(pool_bench PRIVATE LARDER_BENCH_PLF_COLONY)
endif()

find_package(EnTT CONFIG QUIET)
if(TARGET EnTT::EnTT)
    target_sources(pool_bench PRIVATE entt.cpp)
    target_link_libraries(pool_bench PRIVATE EnTT::EnTT)
    target_compile_definitions(pool_bench PRIVATE LARDER_BENCH_ENTT)
endif()
