target_sources(graze PRIVATE
  moving_shape.cpp
  solid_footing.cpp
  solid_planes.cpp
  solid_stretches.cpp
  solids.cpp)
