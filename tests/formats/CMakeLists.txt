graze_add_test(formats_tests
  SOURCES scenario_test.cpp scene_csv_test.cpp shape_text_test.cpp
  LIBRARIES graze_scenarios)
