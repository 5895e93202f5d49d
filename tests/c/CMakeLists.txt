# These go through the shared library, and compare it with a copy of graze of their own.
graze_add_test(c_tests
  SOURCES answers_test.cpp errors_test.cpp layout_test.cpp
  LIBRARIES graze::c graze::graze)
target_include_directories(c_tests PRIVATE ${PROJECT_SOURCE_DIR}/c/src)
target_compile_definitions(c_tests PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(TARGET graze_io)
  target_sources(c_tests PRIVATE levels_test.cpp)
  target_link_libraries(c_tests PRIVATE graze::io)
endif()

if(TARGET graze_io AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME CLibrary.ExportsTheHeaderAndNothingElse COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DLIBRARY=$<TARGET_FILE:graze_c> -DHEADER=${PROJECT_SOURCE_DIR}/c/include/graze.h
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
endif()
