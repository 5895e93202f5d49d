find_package(PNG REQUIRED)

target_sources(graze_scenarios PRIVATE edges.cpp png.cpp simplify.cpp trace.cpp)
target_link_libraries(graze_scenarios PRIVATE PNG::PNG)
