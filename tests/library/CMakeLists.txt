# The tests of the installed library. All but narrowphase_tests and library_engine_tests use only its
# public headers.

find_package(Threads REQUIRED)

# The generators, the brute force and the oracle do the heavy work, so they are optimised.
add_library(graze_test_support STATIC
  support/batches.cpp support/describe.cpp support/expect.cpp support/layouts.cpp
  support/model.cpp support/rooms.cpp support/samples.cpp support/system.cpp support/worlds.cpp)
graze_compile_options(graze_test_support)
graze_gnu_options(graze_test_support -O1)
target_include_directories(graze_test_support PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graze_test_support PUBLIC graze::graze GTest::gtest Threads::Threads)

graze_add_test(library_tests
  SOURCES batch_test.cpp broadphase_test.cpp cases_test.cpp determinism_test.cpp
          motion_test.cpp query_test.cpp long_path_test.cpp ray_batch_test.cpp shapes_test.cpp surface_test.cpp
  LIBRARIES graze_test_support)

graze_add_test(library_engine_tests SOURCES engine_test.cpp support/every_call.cpp
  LIBRARIES graze_test_support)
target_include_directories(library_engine_tests PRIVATE ${PROJECT_SOURCE_DIR}/core/src)
if(CMAKE_CXX_FLAGS MATCHES "sanitize")
  target_compile_definitions(library_engine_tests PRIVATE GRAZE_SANITIZED)
elseif(CMAKE_CROSSCOMPILING)
  target_compile_definitions(library_engine_tests PRIVATE GRAZE_EMULATED)
endif()

# These replace operator new, so they get a program of their own. The thread sanitizer forbids that.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  graze_add_test(library_memory_tests SOURCES memory_test.cpp LIBRARIES graze_test_support)
endif()

# A cross build has neither oracle. There the golden hashes tie its answers to checked ones.
find_library(GMP_LIBRARY gmp)
find_path(GMPXX_INCLUDE_DIR gmpxx.h)
if(GMP_LIBRARY AND GMPXX_INCLUDE_DIR)
  target_sources(graze_test_support PRIVATE support/oracle.cpp)
  target_include_directories(graze_test_support SYSTEM PRIVATE ${GMPXX_INCLUDE_DIR})
  target_link_libraries(graze_test_support PRIVATE ${GMP_LIBRARY})
  target_sources(library_tests PRIVATE oracle_test.cpp)

  # These reach inside the library, to test one cast or distance at a time.
  graze_add_test(narrowphase_tests
    SOURCES body_kernel_test.cpp cast_test.cpp centre_grid_test.cpp large_shape_test.cpp
            sketch_test.cpp
    LIBRARIES graze_test_support)
  target_include_directories(narrowphase_tests PRIVATE
    ${PROJECT_SOURCE_DIR}/core/src ${PROJECT_SOURCE_DIR}/kernels/src ${PROJECT_SOURCE_DIR}/world/src)
elseif(NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "The tests need GMP and its C++ header (Debian's libgmp-dev) for the "
    "rational oracle. Install it, or configure with -DGRAZE_BUILD_TESTS=OFF.")
endif()

find_library(GEOS_C_LIBRARY geos_c)
find_path(GEOS_C_INCLUDE_DIR geos_c.h)
if(GEOS_C_LIBRARY AND GEOS_C_INCLUDE_DIR)
  target_sources(library_tests PRIVATE geos_test.cpp)
  target_include_directories(library_tests SYSTEM PRIVATE ${GEOS_C_INCLUDE_DIR})
  target_link_libraries(library_tests PRIVATE ${GEOS_C_LIBRARY})
else()
  message(STATUS "GEOS was not found: the tests against it are left out")
endif()
