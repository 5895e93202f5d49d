target_sources(graze PRIVATE
  contact_finder.cpp
  event_log.cpp
  sweeper.cpp
  touch_log.cpp
  touching_pairs.cpp)
