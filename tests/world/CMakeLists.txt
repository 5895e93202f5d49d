graze_add_test(world_tests
  SOURCES bodies/family_test.cpp bodies/level_test.cpp bodies/model_test.cpp bodies/world_test.cpp
          pairs/event_test.cpp snapshots/snapshot_test.cpp
  LIBRARIES graze_test_support)

graze_add_test(query_tests
  SOURCES pairs/motion_test.cpp queries/long_path_test.cpp queries/query_test.cpp
          queries/ray_batch_test.cpp queries/surface_test.cpp
  LIBRARIES graze_test_support)

add_subdirectory(character)
add_subdirectory(step)
