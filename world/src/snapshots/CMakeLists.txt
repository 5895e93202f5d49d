target_sources(graze PRIVATE
  body_saver.cpp
  saved_checks.cpp
  shape_saver.cpp
  snapshot_bytes.cpp
  word_stream.cpp)
