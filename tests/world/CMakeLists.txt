graze_add_test(world_tests SOURCES model_test.cpp world_test.cpp LIBRARIES graze_test_support)
