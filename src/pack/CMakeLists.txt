larder_add_module(pack
    SOURCES bundles.cpp catalog.cpp catalog_read.cpp decoder.cpp files.cpp format.cpp hash.cpp location.cpp
            one_file.cpp reader.cpp sections.cpp source.cpp verify.cpp
    PUBLIC larder::core
    LIBRARIES zstd lz4 xxhash)

# Some builds of xxHash can choose the widest instructions at run time. A target of the parent project cannot be asked.
get_target_property(xxhash_link larder_dep::xxhash INTERFACE_LINK_LIBRARIES)
set(xxhash_is_prebuilt TRUE)
if(TARGET "${xxhash_link}")
    get_target_property(xxhash_is_prebuilt ${xxhash_link} IMPORTED)
    get_target_property(xxhash_sources ${xxhash_link} SOURCES)
endif()
if(xxhash_is_prebuilt)
    include(CheckCXXSymbolExists)
    set(CMAKE_REQUIRED_LIBRARIES larder_dep::xxhash)
    check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h LARDER_XXH_DISPATCH)
endif()
if(LARDER_XXH_DISPATCH OR xxhash_sources MATCHES "xxh_x86dispatch")
    target_compile_definitions(larder_pack PRIVATE
        LARDER_XXH_DISPATCH $<$<BOOL:${xxhash_is_prebuilt}>:LARDER_XXH_PREBUILT>)
endif()
