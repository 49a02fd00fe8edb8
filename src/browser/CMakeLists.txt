larder_add_module(browser SOURCES client.cpp exchange.cpp fetch.cpp kept_folder.cpp PUBLIC larder::core)
target_link_options(larder_browser INTERFACE -lidbfs.js)
