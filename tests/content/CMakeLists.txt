larder_add_test(content
    SOURCES config_test.cpp corpus_test.cpp folder_test.cpp plan_test.cpp references_test.cpp scanners_test.cpp
            surveys.cpp walk_test.cpp watch_test.cpp
            formats_test.cpp mistakes_test.cpp plan_growth_test.cpp recovery_test.cpp scan_tables_test.cpp
    LINK larder::assets larder::content larder::builder larder::pack)
