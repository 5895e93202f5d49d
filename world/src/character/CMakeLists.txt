target_sources(graze PRIVATE
  character.cpp
  clearings.cpp
  move_history.cpp
  mover.cpp
  platforms.cpp)
