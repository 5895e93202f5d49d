find_package(tomlplusplus REQUIRED)

# The files of scenarios/ that are built into the command, in the order of `graze list`.
set(builtin_scenarios
  uniform
  clouds
  turned-boxes
  convex-polygons
  crowded
  clustered
  mixed-sizes
  mostly-static
  corridor
  bullets
  zoo
  uniform-integer
  zoo-integer
  shooter
  bullet-hell
  resting
  destructible
  slivers
  terrain
  capsules
  pentagons
  off-centre
  long-shots
  late-layers
  horde
  horde-boxes
  horde-capsules
  horde-mixed
  pile
  pile-boxes
  pile-capsules
  pile-mixed
  survivors
  platformer
  strategy
  rollback
  hitboxes
  rays
  rays-capsules
  rays-turned-boxes
  rays-pentagons
  rays-off-centre
  line-of-sight
  shape-casts
  neighbours
  nearest
  move-and-query
  long-beams
  long-moves
  heap
  far-nearest
  masked-nearest
  walkers
  walkers-vast
  walkers-circles
  walkers-capsules
  walkers-polygons
  walkers-slopes
  walkers-slopes-circles
  walkers-slopes-capsules
  walkers-slopes-polygons
  points-in-polygon
  circle-pairs
  box-pairs
  capsule-pairs
  convex-pairs
  polygon-pairs
  swept-circles
)

set(builtin_entries "")
foreach(name IN LISTS builtin_scenarios)
  set(path ${PROJECT_SOURCE_DIR}/scenarios/${name}.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND builtin_entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(builtin.cpp.in builtin.cpp @ONLY)

target_sources(graze_scenarios PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/builtin.cpp
  batches.cpp
  births.cpp
  copies.cpp
  group_keys.cpp
  counts.cpp
  figures.cpp
  ground.cpp
  hash.cpp
  named_shapes.cpp
  outline.cpp
  packing.cpp
  queries.cpp
  room.cpp
  scenario_file.cpp
  scenes.cpp
  script.cpp
  toml_section.cpp
)
target_link_libraries(graze_scenarios PRIVATE tomlplusplus::tomlplusplus)
