target_sources(graze_bench PRIVATE
  budget_search.cpp forecast.cpp pictures.cpp plan.cpp point.cpp progress.cpp provenance.cpp
  replay.cpp run.cpp scenario_list.cpp sweeper.cpp threads.cpp variants.cpp)

string(REPLACE GNU GCC compiler ${CMAKE_CXX_COMPILER_ID})
set_source_files_properties(provenance.cpp TARGET_DIRECTORY graze_bench PROPERTIES
  COMPILE_DEFINITIONS "GRAZE_COMPILER=\"${compiler} ${CMAKE_CXX_COMPILER_VERSION} $<CONFIG>\"")

# The commit is looked up at every build, since it changes without CMake being run again.
set(commit_file ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(graze_commit BYPRODUCTS ${commit_file}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DFILE=${commit_file}
          -P ${PROJECT_SOURCE_DIR}/cmake/write_commit.cmake)
add_dependencies(graze_bench graze_commit)
target_sources(graze_bench PRIVATE ${commit_file})
set_source_files_properties(${commit_file} TARGET_DIRECTORY graze_bench PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
