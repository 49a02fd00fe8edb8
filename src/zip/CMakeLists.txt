larder_add_module(zip
    SOURCES code_pages.cpp directory.cpp entry.cpp entry_stream.cpp index.cpp inflater.cpp names.cpp screening.cpp
            source.cpp zip_file.cpp
    PUBLIC larder::core
    LIBRARIES deflate zlib utf8proc)
