target_include_directories(graze PRIVATE src)
foreach(folder bodies pairs queries motion character step snapshots calls)
  add_subdirectory(src/${folder})
endforeach()
