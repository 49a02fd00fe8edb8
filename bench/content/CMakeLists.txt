larder_add_bench(watch SOURCES watch_bench.cpp LINK larder::assets larder::content)
