target_sources(graze_bench PRIVATE list.cpp options.cpp report.cpp scene_file.cpp)
add_subdirectory(diff)
add_subdirectory(run)
