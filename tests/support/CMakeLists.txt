find_package(Threads REQUIRED)

# The generators, the brute force and the oracle do the heavy work, so they are optimised.
add_library(graze_test_support STATIC
  batches.cpp describe.cpp expect.cpp layouts.cpp model.cpp random_calls.cpp rooms.cpp samples.cpp
  system.cpp worlds.cpp)
graze_compile_options(graze_test_support)
graze_gnu_options(graze_test_support -O1)
target_include_directories(graze_test_support PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graze_test_support PUBLIC graze::graze GTest::gtest Threads::Threads)

# For the tests that reach inside the library.
add_library(graze_test_insides INTERFACE)
target_include_directories(graze_test_insides INTERFACE
  ${PROJECT_SOURCE_DIR}/core/src ${PROJECT_SOURCE_DIR}/kernels/src ${PROJECT_SOURCE_DIR}/world/src)

# A cross build has neither oracle. There the golden hashes tie its answers to checked ones.
find_library(GMP_LIBRARY gmp)
find_path(GMPXX_INCLUDE_DIR gmpxx.h)
if(GMP_LIBRARY AND GMPXX_INCLUDE_DIR)
  target_sources(graze_test_support PRIVATE oracle.cpp)
  target_include_directories(graze_test_support SYSTEM PRIVATE ${GMPXX_INCLUDE_DIR})
  target_link_libraries(graze_test_support PRIVATE ${GMP_LIBRARY})
elseif(NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "The tests need GMP and its C++ header (Debian's libgmp-dev) for the "
    "rational oracle. Install it, or configure with -DGRAZE_BUILD_TESTS=OFF.")
endif()

find_library(GEOS_C_LIBRARY geos_c)
find_path(GEOS_C_INCLUDE_DIR geos_c.h)
if(NOT GEOS_C_LIBRARY OR NOT GEOS_C_INCLUDE_DIR)
  message(STATUS "GEOS was not found: the tests against it are left out")
endif()
