find_library(BOX2D_LIBRARY box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
find_library(GEOS_C_LIBRARY geos_c REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/geometry.hpp REQUIRED)
find_path(CGAL_INCLUDE_DIR CGAL/box_intersection_d.h REQUIRED)
find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)

# Assertions slow a library down, so the report says when a peer was built with them.
file(STRINGS ${BOX2D_LIBRARY} box2d_asserts REGEX "__assert_fail" LIMIT_COUNT 1)
file(STRINGS ${CHIPMUNK_LIBRARY} chipmunk_asserts REGEX "Debug Enabled" LIMIT_COUNT 1)

add_library(graze_peers OBJECT
  boost_kernels.cpp boost_rtree.cpp box2d_kernels.cpp box2d_shapes.cpp box2d_tree.cpp
  box2d_world.cpp cgal.cpp chipmunk.cpp chipmunk_shapes.cpp chipmunk_space.cpp geos_kernels.cpp
  peer_shapes.cpp peers.cpp physics.cpp box2d_calls.cpp chipmunk_calls.cpp engine_calls.cpp
  boost_queries.cpp box2d_queries.cpp chipmunk_queries.cpp embree_rays.cpp nanoflann_queries.cpp)
graze_compile_options(graze_peers)
# The headers of these libraries do not all fit in one file, so the checks join each library's files.
# A build that is timed joins none, since a larger file can change what the compiler inlines.
set_target_properties(graze_peers PROPERTIES UNITY_BUILD_MODE GROUP)
if(GRAZE_QUICK_PEERS)
  graze_gnu_options(graze_peers -Og)
  get_target_property(sources graze_peers SOURCES)
  foreach(source IN LISTS sources)
    # Boost's R-tree does not compile after its other algorithms.
    if(source MATCHES "^(boost|box2d|chipmunk)" AND NOT source STREQUAL "boost_kernels.cpp")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
endif()
target_include_directories(graze_peers PRIVATE ../.. ../../../include)
target_include_directories(graze_peers SYSTEM PRIVATE
  ${BOOST_INCLUDE_DIR} ${CGAL_INCLUDE_DIR} ${NANOFLANN_INCLUDE_DIR})
target_compile_definitions(graze_peers PRIVATE
  GRAZE_BOX2D_ASSERTS=$<BOOL:${box2d_asserts}> GRAZE_CHIPMUNK_ASSERTS=$<BOOL:${chipmunk_asserts}>
  BOOST_ALLOW_DEPRECATED_HEADERS)
target_link_libraries(graze_peers PRIVATE graze_scenarios)

target_sources(graze_bench PRIVATE $<TARGET_OBJECTS:graze_peers>)
target_link_libraries(graze_bench PRIVATE
  ${BOX2D_LIBRARY} ${CHIPMUNK_LIBRARY} ${EMBREE_LIBRARY} ${GEOS_C_LIBRARY})
