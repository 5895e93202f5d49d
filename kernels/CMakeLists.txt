target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(graze PRIVATE src)
target_sources(graze PRIVATE
  src/batch.cpp
  src/broadphase/broadphase.cpp
  src/broadphase/grid.cpp
  src/broadphase/grouped_view.cpp
  src/broadphase/naive.cpp
  src/broadphase/pair_collector.cpp
  src/broadphase/pair_finder.cpp
  src/broadphase/quadtree.cpp
  src/broadphase/sweep.cpp
  src/index/block_grid.cpp
  src/index/box_buffers.cpp
  src/index/cell_tree.cpp
  src/index/dynamic_tree.cpp
  src/index/edge_strips.cpp
  src/index/group_table.cpp
  src/index/lazy_index.cpp
  src/index/outline_index.cpp
  src/index/outline_store.cpp
  src/index/raster.cpp
  src/index/sample.cpp
  src/index/shape_store.cpp
  src/index/sketch.cpp
  src/index/slab_tree.cpp
  src/index/tree_builder.cpp
  src/narrowphase/buckets.cpp
  src/narrowphase/cast.cpp
  src/narrowphase/configuration_space.cpp
  src/narrowphase/contact_batch.cpp
  src/narrowphase/convex_cast.cpp
  src/narrowphase/distance.cpp
  src/narrowphase/escape.cpp
  src/narrowphase/manifold.cpp
  src/narrowphase/outline_cast.cpp
  src/narrowphase/overlap.cpp
  src/narrowphase/penetration.cpp
  src/narrowphase/piece.cpp
  src/narrowphase/placed_bodies.cpp
  src/narrowphase/proxy.cpp
  src/narrowphase/sketch_filter.cpp
  src/narrowphase/vertex_cast.cpp
  src/runtime/isa.cpp
  src/runtime/openmp.cpp
  src/runtime/team.cpp
  src/solver/solver.cpp)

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
  target_compile_definitions(graze PRIVATE GRAZE_HAS_${target})
endforeach()
