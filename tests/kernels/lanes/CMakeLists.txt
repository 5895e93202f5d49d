graze_add_test(lanes_tests SOURCES lanes_test.cpp LIBRARIES graze::graze)
find_package(xsimd REQUIRED)

foreach(target IN LISTS GRAZE_TARGETS)
  add_library(probe_${target} OBJECT EXCLUDE_FROM_ALL probe.cpp)
  graze_compile_for(probe_${target} ${target})
  target_sources(lanes_tests PRIVATE $<TARGET_OBJECTS:probe_${target}>)
  target_compile_definitions(lanes_tests PRIVATE GRAZE_HAS_${target})

  # A sanitizer adds initialisers of its own.
  if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize" AND NOT MSVC)
    add_test(NAME Objects.SharesNoCode/${target} COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
      -DOBJECT=$<TARGET_OBJECTS:graze_${target}> -P ${CMAKE_CURRENT_SOURCE_DIR}/check_object.cmake)
    set_tests_properties(Objects.SharesNoCode/${target} PROPERTIES LABELS processor)
  endif()
endforeach()
