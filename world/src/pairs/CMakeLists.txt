target_sources(graze PRIVATE
  contact_finder.cpp
  event_log.cpp
  sweeper.cpp
  touching_pairs.cpp)
