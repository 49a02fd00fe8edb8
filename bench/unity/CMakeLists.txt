larder_add_bench(unity SOURCES unity_bench.cpp LINK larder::unity larder_dep::lzma larder_dep::lz4)
