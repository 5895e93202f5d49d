# The graze command: the subcommands that work on files, and `main`, which adds the benchmark's.
find_package(CLI11 REQUIRED)

add_executable(graze_command
  src/cast.cpp src/convert.cpp src/draw.cpp src/inside.cpp src/main.cpp src/pairs.cpp src/trace.cpp
  src/trace_preview.cpp)
graze_compile_options(graze_command)
set_target_properties(graze_command PROPERTIES OUTPUT_NAME graze)
target_include_directories(graze_command PRIVATE src ${PROJECT_SOURCE_DIR}/bench/src)
target_compile_definitions(graze_command PRIVATE GRAZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(graze_command PRIVATE graze_bench CLI11::CLI11)
