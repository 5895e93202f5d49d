target_sources(graze PRIVATE
  casts.cpp
  centre_grid.cpp
  centre_search.cpp
  circle_matcher.cpp
  nearest.cpp
  region.cpp
  surfaces.cpp
  targets.cpp)
