target_sources(graze_bench PRIVATE options.cpp)
