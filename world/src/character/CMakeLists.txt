target_sources(graze PRIVATE
  box_mover.cpp
  mover.cpp
  nearby_boxes.cpp)
