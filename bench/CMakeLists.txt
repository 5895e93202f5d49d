add_library(graze_bench STATIC)
graze_compile_options(graze_bench)
target_include_directories(graze_bench PUBLIC include PRIVATE src)
target_link_libraries(graze_bench PUBLIC graze_scenarios)

# Rows record how many threads the library's OpenMP gives.
if(GRAZE_WITH_OPENMP)
  find_package(OpenMP COMPONENTS CXX)
  if(OpenMP_CXX_FOUND)
    target_link_libraries(graze_bench PRIVATE OpenMP::OpenMP_CXX)
  endif()
endif()

# Each subfolder of src adds its own sources and libraries, and includes only those before it.
foreach(job ground methods harness report commands)
  add_subdirectory(src/${job})
endforeach()

# Checks on the benchmark, which use the libraries alone.
add_executable(graze_own_clock own_clock/shooter.cpp)
graze_compile_options(graze_own_clock)
target_link_libraries(graze_own_clock PRIVATE graze::graze)
add_executable(graze_own_clock_calls own_clock/dungeon.cpp)
graze_compile_options(graze_own_clock_calls)
target_link_libraries(graze_own_clock_calls PRIVATE graze::io)
