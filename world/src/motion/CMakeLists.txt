target_sources(graze PRIVATE
  moving_shape.cpp
  solid_overlaps.cpp
  solid_planes.cpp
  solid_stretches.cpp
  solids.cpp)
