# `cmake --install` and `cpack`: the library, its CMake package and, if they are built, graze::io,
# the C API and the command.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS graze EXPORT graze_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
# pose.hpp is shared with the benchmark only, and no public header includes it.
install(DIRECTORY core/include/ kernels/include/ world/include/
  TYPE INCLUDE PATTERN pose.hpp EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/graze)
install(EXPORT graze_targets NAMESPACE graze:: FILE graze-targets.cmake DESTINATION ${package_dir})

if(TARGET graze_io)
  install(TARGETS graze_io EXPORT graze_io_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY io/include/ TYPE INCLUDE)
  install(EXPORT graze_io_targets NAMESPACE graze:: FILE graze-io-targets.cmake
    DESTINATION ${package_dir})
endif()

if(TARGET graze_c)
  set_target_properties(graze_c PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS graze_c EXPORT graze_c_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES c/include/graze.h TYPE INCLUDE)
  install(EXPORT graze_c_targets NAMESPACE graze:: FILE graze-c-targets.cmake
    DESTINATION ${package_dir})
  # Its paths are relative, so that the installed tree can be moved.
  file(RELATIVE_PATH headers_from_pkgconfig
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/graze.pc.in graze.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/graze.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

# The library is static, so whoever links it needs the OpenMP runtime that it was built with.
get_target_property(graze_libraries graze LINK_LIBRARIES)
set(graze_uses_openmp OFF)
if(graze_libraries MATCHES "OpenMP")
  set(graze_uses_openmp ON)
endif()
configure_package_config_file(cmake/graze-config.cmake.in graze-config.cmake
  INSTALL_DESTINATION ${package_dir} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(graze-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/graze-config.cmake
  ${PROJECT_BINARY_DIR}/graze-config-version.cmake DESTINATION ${package_dir})

if(GRAZE_BUILD_COMMAND)
  # Libraries from outside the system's folders, such as conda's, must still be found.
  set_target_properties(graze_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS graze_command)
  if(TARGET graze_c)
    # So that a build of the command alone can be installed.
    add_dependencies(graze_command graze_c)
  endif()
  install(FILES README.md TYPE DOC OPTIONAL)
  install(DIRECTORY docs TYPE DOC)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The graze project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ${GRAZE_BUILD_COMMAND})
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
  if(TARGET graze_io)
    # A program that links graze::io needs these, and the command does not.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libabsl-dev, libfmt-dev, libpng-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")
  endif()
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A C++20 library of SIMD collision kernels and broadphases, and the command\nthat benchmarks them.")
  include(CPack)
endif()
