target_sources(graze PRIVATE
  body_index.cpp
  body_placer.cpp
  body_store.cpp
  children.cpp
  families.cpp)
