larder_add_test(content
    SOURCES config_test.cpp corpus_test.cpp folder_test.cpp plan_test.cpp references_test.cpp scanners_test.cpp
            surveys.cpp walk_test.cpp watch_test.cpp
    LINK larder::assets larder::content larder::builder larder::pack)
