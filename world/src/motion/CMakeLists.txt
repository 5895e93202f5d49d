target_sources(graze PRIVATE
  moving_shape.cpp
  solid_planes.cpp
  solids.cpp)
