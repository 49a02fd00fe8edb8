larder_add_module(site
    SOURCES catalog_filter.cpp catalog_restore.cpp compress.cpp decompress.cpp digest.cpp head.cpp keys.cpp patch.cpp
            paths.cpp release_catalog.cpp writers.cpp
    PUBLIC larder::pack
    LIBRARIES sodium zstd)
