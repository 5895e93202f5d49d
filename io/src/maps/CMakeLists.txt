target_sources(graze_io PRIVATE
  layer_names.cpp level_builder.cpp linked_files.cpp plain_tiles.cpp summary.cpp)
