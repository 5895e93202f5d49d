target_sources(graze PRIVATE
  moving_shape.cpp
  solid_planes.cpp
  solids.cpp
  surroundings.cpp
  traveller.cpp)
