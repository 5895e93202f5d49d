# Under Emscripten, the module. Otherwise, the native programs that it is compared with.

if(NOT EMSCRIPTEN)
  add_executable(graze_lockstep EXCLUDE_FROM_ALL tests/lockstep.cpp)
  graze_compile_options(graze_lockstep)
  target_link_libraries(graze_lockstep PRIVATE graze::graze)
  if(TARGET graze_scenarios)
    add_executable(graze_print_scene EXCLUDE_FROM_ALL bench/print_scene.cpp)
    graze_compile_options(graze_print_scene)
    target_link_libraries(graze_print_scene PRIVATE graze_scenarios)
  endif()
  return()
endif()

# The module exports the functions of the C API that the JavaScript calls.
set(exports _malloc _free)
file(GLOB scripts CONFIGURE_DEPENDS src/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(REGEX MATCHALL "c\\.graze_[a-z_]+" calls "${text}")
  list(TRANSFORM calls REPLACE "^c\\." _)
  list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(JOIN exports , exports)

# With the suffix .wasm, Emscripten writes no JavaScript. This library stands in for it, and must come
# before those that scripts/emscripten.sh names.
string(PREPEND CMAKE_EXE_LINKER_FLAGS "-lstandalonewasm ")
add_executable(graze_module new.cpp)
graze_compile_options(graze_module)
set_target_properties(graze_module PROPERTIES OUTPUT_NAME graze SUFFIX .wasm)
target_link_libraries(graze_module PRIVATE graze_c_objects)
target_link_options(graze_module PRIVATE --no-entry -sEXPORTED_FUNCTIONS=${exports} -sINITIAL_HEAP=2MB)
