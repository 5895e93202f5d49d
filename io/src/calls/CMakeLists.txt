find_package(ZLIB REQUIRED)

target_sources(graze_io PRIVATE call_file.cpp call_log.cpp call_player.cpp call_recorder.cpp)
target_link_libraries(graze_io PRIVATE ZLIB::ZLIB)
