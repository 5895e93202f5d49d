target_sources(graze PRIVATE
  body_calls.cpp
  frame_calls.cpp
  motion_calls.cpp
  query_calls.cpp
  state_calls.cpp)
