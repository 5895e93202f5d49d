target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(graze PRIVATE src)
target_sources(graze PRIVATE
  src/collide/batch.cpp
  src/collide/buckets.cpp
  src/collide/cast.cpp
  src/collide/configuration_space.cpp
  src/collide/contact_batch.cpp
  src/collide/convex_cast.cpp
  src/collide/distance.cpp
  src/collide/escape.cpp
  src/collide/manifold.cpp
  src/collide/outline_cast.cpp
  src/collide/overlap.cpp
  src/collide/penetration.cpp
  src/collide/piece.cpp
  src/collide/placed_bodies.cpp
  src/collide/proxy.cpp
  src/collide/sketch_filter.cpp
  src/collide/vertex_cast.cpp
  src/runtime/isa.cpp
  src/runtime/openmp.cpp
  src/runtime/team.cpp
  src/shapes/edge_strips.cpp
  src/shapes/outline_index.cpp
  src/shapes/outline_store.cpp
  src/shapes/raster.cpp
  src/shapes/shape_store.cpp
  src/shapes/sketch.cpp
  src/solver/solver.cpp
  src/spatial/broadphase/broadphase.cpp
  src/spatial/broadphase/grid.cpp
  src/spatial/broadphase/grouped_view.cpp
  src/spatial/broadphase/naive.cpp
  src/spatial/broadphase/pair_collector.cpp
  src/spatial/broadphase/pair_finder.cpp
  src/spatial/broadphase/quadtree.cpp
  src/spatial/broadphase/sweep.cpp
  src/spatial/index/block_grid.cpp
  src/spatial/index/box_buffers.cpp
  src/spatial/index/cell_tree.cpp
  src/spatial/index/dynamic_tree.cpp
  src/spatial/index/group_table.cpp
  src/spatial/index/lazy_index.cpp
  src/spatial/index/sample.cpp
  src/spatial/index/tree_builder.cpp)

if(GRAZE_WITH_OPENMP)
  find_package(OpenMP COMPONENTS CXX)
  if(OpenMP_CXX_FOUND)
    target_link_libraries(graze PRIVATE OpenMP::OpenMP_CXX)
  else()
    message(WARNING "OpenMP was not found, so graze will use one thread unless the program gives it "
      "a parallel_for in its options (see docs/engine.md). GRAZE_WITH_OPENMP=OFF silences this.")
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
foreach(target IN LISTS GRAZE_TARGETS)
  add_library(graze_${target} OBJECT src/target.cpp)
  graze_compile_for(graze_${target} ${target})
  target_sources(graze PRIVATE $<TARGET_OBJECTS:graze_${target}>)
  graze_isa_options(graze ${target} -DGRAZE_HAS_${target})
endforeach()

# On some other processors, such as riscv64, GCC's atomics of certain sizes are calls.
if(GRAZE_TARGETS STREQUAL "scalar" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_link_libraries(graze PRIVATE atomic)
endif()
