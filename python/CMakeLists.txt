find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(graze_python MODULE WITH_SOABI
  src/arrays.cpp
  src/bodies.cpp
  src/files.cpp
  src/frames.cpp
  src/gil.cpp
  src/kernels.cpp
  src/module.cpp
  src/moves.cpp
  src/outlines.cpp
  src/pairs.cpp
  src/queries.cpp
  src/scratch.cpp
  src/shape_ids.cpp
  src/shapes.cpp
  src/snapshots.cpp
  src/sprites.cpp
  src/values.cpp)
graze_compile_options(graze_python)
target_compile_definitions(graze_python PRIVATE GRAZE_PYTHON_VERSION="${PROJECT_VERSION}")
target_link_libraries(graze_python PRIVATE graze::io pybind11::headers)
set_target_properties(graze_python PROPERTIES
  OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY graze
  CXX_VISIBILITY_PRESET hidden
  # pybind11's headers take longer to compile than any of the files.
  UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0
  # Libraries from outside the system's folders, such as conda's, must still be found.
  INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD)
  install(TARGETS graze_python DESTINATION graze)
  return()
endif()

# With links to the Python files beside the module, this build folder can go on PYTHONPATH.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/graze)
file(GLOB python_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS graze/*.*)
foreach(file IN LISTS python_files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()

add_library(graze_world_frames MODULE bench/horde.cpp bench/world_frames.cpp)
graze_compile_options(graze_world_frames)
target_link_libraries(graze_world_frames PRIVATE graze::graze)
