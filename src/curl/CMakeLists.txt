larder_add_module(curl SOURCES client.cpp transfer.cpp PUBLIC larder::core LIBRARIES curl)
# libcurl's header includes <windows.h>.
target_compile_definitions(larder_curl PRIVATE $<$<BOOL:${WIN32}>:NOMINMAX=1>)
