graze_add_test(step_tests SOURCES crowd_test.cpp crush_test.cpp room_test.cpp step_test.cpp
  LIBRARIES graze_test_support)
