graze_add_test(world_tests
  SOURCES event_test.cpp family_test.cpp level_test.cpp model_test.cpp random_calls.cpp
          snapshot_test.cpp world_test.cpp
  LIBRARIES graze_test_support)
