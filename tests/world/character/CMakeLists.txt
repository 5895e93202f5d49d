graze_add_test(character_tests
  SOURCES bot_test.cpp clearing_test.cpp move_each_test.cpp mover_test.cpp platform_test.cpp
          stairs_test.cpp
  LIBRARIES graze_test_support)
