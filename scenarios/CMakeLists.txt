find_package(fmt REQUIRED)

add_library(graze_scenarios STATIC)
graze_compile_options(graze_scenarios)
target_include_directories(graze_scenarios PUBLIC include PRIVATE src)
target_link_libraries(graze_scenarios PUBLIC graze::graze fmt::fmt)

# Each subfolder of src adds its own sources and libraries.
add_subdirectory(src/text)
add_subdirectory(src/formats)
add_subdirectory(src/generate)
add_subdirectory(src/sprites)
add_subdirectory(src/tiled)
