target_sources(graze_bench PRIVATE
  awkward_judge.cpp cast_judge.cpp circle_judge.cpp query_workload.cpp shape_walk.cpp
  walk_judge.cpp)
