larder_add_test(core SOURCES address_test.cpp error_test.cpp files_test.cpp glob_test.cpp mapped_file_test.cpp
    platform_test.cpp stop_test.cpp text_test.cpp type_id_test.cpp workers_test.cpp)
