larder_add_example(pools SOURCES pools.cpp LINK larder::pool)
# The pools need neither, and this example is what shows it.
larder_forbid_exceptions(pools_example)
