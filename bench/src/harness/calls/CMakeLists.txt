target_sources(graze_bench PRIVATE call_filming.cpp call_study.cpp)
