target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(graze PRIVATE src)
target_sources(graze PRIVATE
  src/buffer.cpp
  src/checks.cpp
  src/exact/exact.cpp
  src/float_mode.cpp
  src/pair_list.cpp
  src/placement.cpp
  src/shapes.cpp)
