graze_add_test(formats_tests
  SOURCES geojson_test.cpp origin_test.cpp recording_test.cpp round_trip_test.cpp scenario_test.cpp
          scene_csv_test.cpp shape_text_test.cpp text_test.cpp
  LIBRARIES graze_scenarios)
target_compile_definitions(formats_tests PRIVATE
  GRAZE_CASES="${PROJECT_SOURCE_DIR}/tests/io/levels/cases")

# tests/support has looked for GEOS.
if(GEOS_C_LIBRARY AND GEOS_C_INCLUDE_DIR)
  target_compile_definitions(formats_tests PRIVATE GRAZE_HAS_GEOS)
  target_include_directories(formats_tests SYSTEM PRIVATE ${GEOS_C_INCLUDE_DIR})
  target_link_libraries(formats_tests PRIVATE ${GEOS_C_LIBRARY})
endif()
