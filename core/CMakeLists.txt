target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(graze PRIVATE src)
target_sources(graze PRIVATE src/buffer.cpp)
