cmake_minimum_required(VERSION 3.21)
project(graze VERSION 0.2.0 DESCRIPTION "Exact, vectorised 2D collision in batches" LANGUAGES CXX)

option(GRAZE_BUILD_C "Build the C API, a shared library" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_BUILD_COMMAND "Build the graze command" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_BUILD_IO "Build graze::io even without the command" OFF)
option(GRAZE_BUILD_PYTHON "Build the Python package" OFF)
option(GRAZE_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(GRAZE_WITH_OPENMP "Use OpenMP for threads, if it is found" ON)
option(GRAZE_WITH_PEERS "Benchmark other libraries too (never installed)" OFF)
option(GRAZE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/compiler.cmake)

add_library(graze STATIC)
add_library(graze::graze ALIAS graze)
graze_library_options(graze)
add_subdirectory(core)
add_subdirectory(kernels)
add_subdirectory(world)

if(GRAZE_BUILD_IO OR GRAZE_BUILD_COMMAND OR GRAZE_BUILD_PYTHON)
  add_subdirectory(io)
endif()

if(GRAZE_BUILD_C OR GRAZE_BUILD_COMMAND)
  add_subdirectory(c)
endif()

if(GRAZE_BUILD_COMMAND)
  add_subdirectory(scenarios)
  add_subdirectory(bench)
  add_subdirectory(tools)
endif()

if(GRAZE_BUILD_PYTHON)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL AND GRAZE_BUILD_C)
  add_subdirectory(web)
endif()

if(GRAZE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

# With the sanitizers' checks, optimising these takes longer than running their tests.
foreach(target graze_io graze_c graze_c_objects graze_scenarios graze_bench graze_command)
  if(CMAKE_BUILD_TYPE STREQUAL "Sanitize" AND TARGET ${target})
    graze_gnu_options(${target} -O0)
  endif()
endforeach()

# One of the peers is under the GPL, so a build that has them is never installed or packaged.
if(GRAZE_INSTALL AND GRAZE_WITH_PEERS)
  install(CODE [[message(FATAL_ERROR "A build with GRAZE_WITH_PEERS cannot be installed")]])
elseif(GRAZE_INSTALL)
  include(cmake/install.cmake)
endif()
