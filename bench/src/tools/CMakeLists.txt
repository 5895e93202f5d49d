target_sources(graze_bench PRIVATE scene_world.cpp)
