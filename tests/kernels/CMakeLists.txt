add_subdirectory(lanes)

graze_add_test(kernels_tests
  SOURCES collide/batch_test.cpp collide/cases_test.cpp spatial/broadphase_test.cpp
  LIBRARIES graze_test_support)

if(GMP_LIBRARY AND GMPXX_INCLUDE_DIR)
  target_sources(kernels_tests PRIVATE collide/oracle_test.cpp)
  graze_add_test(kernels_inside_tests
    SOURCES collide/cast_test.cpp shapes/large_shape_test.cpp shapes/sketch_test.cpp
            spatial/body_kernel_test.cpp spatial/centre_grid_test.cpp
    LIBRARIES graze_test_support graze_test_insides)
endif()

if(GEOS_C_LIBRARY AND GEOS_C_INCLUDE_DIR)
  target_sources(kernels_tests PRIVATE collide/geos_test.cpp)
  target_include_directories(kernels_tests SYSTEM PRIVATE ${GEOS_C_INCLUDE_DIR})
  target_link_libraries(kernels_tests PRIVATE ${GEOS_C_LIBRARY})
endif()
