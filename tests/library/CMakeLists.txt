graze_add_test(library_tests
  SOURCES determinism_test.cpp engine_test.cpp ../support/every_call.cpp
  LIBRARIES graze_test_support graze_test_insides)
if(CMAKE_CXX_FLAGS MATCHES "sanitize")
  target_compile_definitions(library_tests PRIVATE GRAZE_SANITIZED)
elseif(CMAKE_CROSSCOMPILING)
  target_compile_definitions(library_tests PRIVATE GRAZE_EMULATED)
endif()

# These replace operator new, so they get a program of their own. The thread sanitizer forbids that.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  graze_add_test(library_memory_tests SOURCES memory_test.cpp LIBRARIES graze_test_support)
endif()

add_subdirectory(plugin)
