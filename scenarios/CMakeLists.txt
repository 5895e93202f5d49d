add_library(graze_scenarios STATIC)
graze_compile_options(graze_scenarios)
# Scenes are the same on every platform, but GCC 12 can drop a rounding to float when it pairs an x
# with a y.
graze_gnu_options(graze_scenarios -fno-tree-slp-vectorize)
target_include_directories(graze_scenarios PUBLIC include PRIVATE src)
target_link_libraries(graze_scenarios PUBLIC graze_io_internal)

add_subdirectory(src/generate)
