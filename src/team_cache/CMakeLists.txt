larder_add_module(team_cache SOURCES exchange.cpp team_cache.cpp PUBLIC larder::content LIBRARIES zstd)
