find_package(ZLIB REQUIRED)

target_sources(graze_io PRIVATE call_file.cpp call_log.cpp call_player.cpp call_recorder.cpp)
target_link_libraries(graze_io PRIVATE ZLIB::ZLIB)
# It runs within each of a game's calls, and takes the library's words for what to inline.
set_source_files_properties(call_recorder.cpp TARGET_DIRECTORY graze_io PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/core/src)
