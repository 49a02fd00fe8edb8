larder_add_example(pools SOURCES pools.cpp LINK larder::pool)
# The pools need neither, and this example is what shows it.
target_compile_options(pools_example PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions -fno-rtti>)
