find_package(fmt REQUIRED)

add_library(graze_io STATIC)
add_library(graze::io ALIAS graze_io)
graze_library_options(graze_io)
set_target_properties(graze_io PROPERTIES EXPORT_NAME io)
target_include_directories(graze_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE internal src)
target_link_libraries(graze_io PUBLIC graze::graze PRIVATE fmt::fmt)

# Each subfolder of src adds its own sources and libraries, and includes only those before it.
foreach(job text formats sprites maps tiled ldtk calls)
  add_subdirectory(src/${job})
endforeach()
target_sources(graze_io PRIVATE src/load.cpp src/recorder.cpp)

# The command and the tests also use the headers in internal/, which are not installed.
add_library(graze_io_internal INTERFACE)
target_include_directories(graze_io_internal INTERFACE internal)
target_link_libraries(graze_io_internal INTERFACE graze::io fmt::fmt)
