# The C API without the levels, for whatever links it statically.
add_library(graze_c_objects OBJECT
  src/batch.cpp
  src/bodies.cpp
  src/broadphase.cpp
  src/frames.cpp
  src/mover.cpp
  src/options.cpp
  src/queries.cpp
  src/shapes.cpp
  src/snapshots.cpp
  src/status.cpp)
graze_library_options(graze_c_objects)
target_compile_definitions(graze_c_objects PRIVATE GRAZE_VERSION="${PROJECT_VERSION}")
target_include_directories(graze_c_objects PUBLIC include)
target_link_libraries(graze_c_objects PUBLIC graze::graze)

if(EMSCRIPTEN OR NOT GRAZE_BUILD_C)
  return()
endif()

add_library(graze_c SHARED)
add_library(graze::c ALIAS graze_c)
graze_library_options(graze_c)
target_include_directories(graze_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(graze_c PRIVATE graze_c_objects)
if(TARGET graze_io)
  target_sources(graze_c PRIVATE src/levels.cpp)
  target_link_libraries(graze_c PRIVATE graze::io)
endif()
# Until 1.0, a minor version may change a struct. A user of the library needs no C++.
set_target_properties(graze_c PROPERTIES
  EXPORT_NAME c
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INTERFACE_COMPILE_FEATURES "")

# Only the C functions are exported, so a program may also hold another version of graze.
if(MSVC)
  set_target_properties(graze_c PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
elseif(APPLE)
  target_link_options(graze_c PRIVATE
    LINKER:-exported_symbols_list,${CMAKE_CURRENT_SOURCE_DIR}/src/exports.txt)
else()
  target_link_options(graze_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
endif()
