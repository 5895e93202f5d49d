target_sources(graze_bench PRIVATE
  draw.cpp inside.cpp pairs.cpp scene_file.cpp scene_world.cpp trace.cpp trace_preview.cpp)
