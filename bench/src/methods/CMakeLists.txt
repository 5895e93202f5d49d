target_sources(graze_bench PRIVATE
  c_world.cpp game_calls.cpp library_kernels.cpp library_scenes.cpp memory_floor.cpp questions.cpp
  table.cpp world_method.cpp)
target_link_libraries(graze_bench PRIVATE graze_c_objects)
target_include_directories(graze_bench PRIVATE ${PROJECT_SOURCE_DIR}/c/src)
add_subdirectory(engine)
add_subdirectory(baselines)
add_subdirectory(queries)
add_subdirectory(shortcuts)
# Only this file differs with the peers. Kept apart, it leaves the rest for ccache to share.
set_source_files_properties(table.cpp TARGET_DIRECTORY graze_bench PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
if(GRAZE_WITH_PEERS)
  add_subdirectory(peers)
  set_source_files_properties(table.cpp TARGET_DIRECTORY graze_bench PROPERTIES
    COMPILE_DEFINITIONS GRAZE_WITH_PEERS)
endif()

# The file defines a function of its own name that gives a SceneEntry. A relative path starts at the
# top of the repository.
macro(graze_add_broadphase file)
  get_filename_component(own_path "${file}" ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
  get_filename_component(own_function "${file}" NAME_WE)
  target_sources(graze_bench PRIVATE "${own_path}")
  string(APPEND own_declarations "graze::bench::SceneEntry ${own_function}();\n")
  string(APPEND own_calls "::${own_function}(), ")
endmacro()

# Your own broadphases go here, one a line (see docs/your-broadphase.md):
# graze_add_broadphase(examples/own_broadphase/sorted_sweep.cpp)

configure_file(own_broadphases.cpp.in own_broadphases.cpp @ONLY)
target_sources(graze_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/own_broadphases.cpp)
