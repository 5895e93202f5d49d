target_sources(graze_bench PRIVATE
  grid_casts.cpp grid_circles.cpp library_awkward.cpp library_queries.cpp library_walkers.cpp
  sorted_questions.cpp tile_mover.cpp)
