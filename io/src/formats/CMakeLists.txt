target_sources(graze_io PRIVATE
  geojson.cpp geometry_parts.cpp labels.cpp points_csv.cpp rays_csv.cpp recording.cpp roles.cpp
  rounding.cpp scene_csv.cpp scene_rows.cpp scene_writer.cpp shape_cursor.cpp shape_file.cpp
  table_cells.cpp vertex_list.cpp wkt_reader.cpp wkt_writer.cpp)
