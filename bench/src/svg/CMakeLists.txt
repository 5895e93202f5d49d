target_sources(graze_bench PRIVATE svg.cpp)
