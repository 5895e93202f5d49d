target_sources(graze_bench PRIVATE
  cell_list.cpp
  items.cpp
  naive_aos.cpp
  placed_scene.cpp
  scalar_search.cpp
  textbook.cpp
)
