find_package(PNG REQUIRED)

graze_add_test(levels_test
  SOURCES ldtk_test.cpp library_test.cpp map_geometry_test.cpp map_reading_test.cpp
          odd_files_test.cpp solid_test.cpp sprite_test.cpp walk_test.cpp
  LIBRARIES graze_io_internal PNG::PNG)
target_compile_definitions(levels_test PRIVATE GRAZE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
  GRAZE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
