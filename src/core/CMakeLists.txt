larder_add_module(core
    SOURCES address.cpp bytes.cpp glob.cpp source.cpp suggest.cpp text.cpp platform/files.cpp
    PUBLIC Threads::Threads)
target_sources(larder_core PRIVATE platform/posix.cpp)
