graze_add_test(core_tests SOURCES buffer_test.cpp shapes_test.cpp LIBRARIES graze_test_support)
