target_sources(graze PRIVATE
  character.cpp
  move_history.cpp
  mover.cpp
  platforms.cpp)
