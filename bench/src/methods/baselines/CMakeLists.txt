target_sources(graze_bench PRIVATE
  cell_list.cpp
  naive_aos.cpp
  push_apart.cpp
  textbook.cpp
)
