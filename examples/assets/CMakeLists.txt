set(content ${CMAKE_CURRENT_SOURCE_DIR}/content)
larder_add_example(hello SOURCES hello.cpp LINK larder::larder larder::content)
set_tests_properties(example.hello PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
larder_add_example(loading SOURCES loading.cpp LINK larder::assets larder::content ARGS ${content})
larder_add_example(mounts SOURCES mounts.cpp LINK larder::assets larder::content
    ARGS ${content} ${CMAKE_CURRENT_SOURCE_DIR}/patch)
larder_add_example(own_executor SOURCES own_executor.cpp LINK larder::assets larder::content ARGS ${content})
larder_add_example(own_source SOURCES own_source.cpp LINK larder::assets)
larder_add_example(fetching_source SOURCES fetching_source.cpp LINK larder::assets)
