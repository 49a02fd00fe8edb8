larder_add_module(content
    SOURCES config.cpp content.cpp cycles.cpp digest.cpp examine.cpp file_index.cpp findings.cpp plan.cpp resolve.cpp
            scan.cpp survey.cpp unicode.cpp walk.cpp
    PUBLIC larder::core
    LIBRARIES tomlplusplus pugixml json utf8proc)
