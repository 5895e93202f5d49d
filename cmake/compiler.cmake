# Every flag that depends on the compiler. The code that does is in core/src/compiler.hpp. The flags
# are private, so none leaks into a parent project. CMake sets MSVC for clang-cl too.

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1930)
  message(FATAL_ERROR "graze needs Visual Studio 2022 or later. Before it, /fp:precise fuses "
    "multiplications with additions, and the answers would not be exact.")
endif()

if(MSVC)
  # The kernels are optimised even in Debug, and MSVC refuses that beside its run-time checks. The
  # change reaches only graze's own folders.
  string(REGEX REPLACE "[-/]RTC[1csu]+" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
  set(CMAKE_MSVC_RUNTIME_CHECKS "")
endif()

if(EMSCRIPTEN)
  # A module either has vectors or does not load, so all of it may use them. Errors are exceptions,
  # which Emscripten leaves out unless it is asked.
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()

# graze_gnu_options(target option...): options in GCC's spelling, which clang-cl takes after a prefix.
function(graze_gnu_options target)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    target_compile_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# graze_isa_options(target isa option...): options that make sense only on the processor that has an
# instruction set. A universal build for macOS compiles each file for two processors.
function(graze_isa_options target isa)
  list(LENGTH CMAKE_OSX_ARCHITECTURES processor_count)
  if(NOT APPLE OR processor_count LESS 2 OR isa STREQUAL "scalar")
    target_compile_options(${target} PRIVATE ${ARGN})
    return()
  endif()
  set(processor x86_64)
  if(isa STREQUAL "neon")
    set(processor arm64)
  endif()
  list(TRANSFORM ARGN PREPEND "SHELL:-Xarch_${processor} ")
  target_compile_options(${target} PRIVATE ${ARGN} -Wno-unused-command-line-argument)
endfunction()

function(graze_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${GRAZE_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion)
  if(NOT CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE -Wshadow)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Where files are compiled together, one file's constants would be shadowed in another.
    target_compile_options(${target} PRIVATE -Wshadow=local)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping copies in plain sums of std::string (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(GRAZE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# The flags of every graze target.
function(graze_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  # Exactness needs each operation rounded on its own. These come after a parent's flags, and so
  # undo its -ffast-math or /fp:fast.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /EHsc /permissive- /utf-8)
  endif()
  graze_gnu_options(${target} -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC stores AVX values on the stack with aligned moves, but on Windows it does not align the
    # stack for them (its bug 54412). From binutils 2.38, the assembler can use unaligned moves in
    # their place. Link-time optimisation would lose the option.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -fno-lto)
  endif()
  graze_warnings(${target})
endfunction()

# The flags of code that a user links, perhaps into a shared object.
function(graze_library_options target)
  graze_compile_options(${target})
  if(EMSCRIPTEN)
    return()
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT WIN32 AND NOT APPLE)
    # Otherwise position-independent code inlines no function that another library could replace.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  if(target STREQUAL "graze" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Once GCC 12 has paired an x and a y in one vector, it takes rounding them to float and widening
    # them again for doing nothing. That changes the last bits of contacts and steps.
    target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
  endif()
endfunction()

# The flags of the kernels for one instruction set. The linker keeps one copy of an inline function,
# which could be one for a CPU that the user lacks. So kernels are optimised even in Debug, which
# inlines the standard library's.
function(graze_kernel_options target isa)
  graze_library_options(${target})
  if(MSVC)
    set(avx2_arch /arch:AVX2)
    set(avx512_arch /arch:AVX512)
    target_compile_options(${target} PRIVATE /O2 /Ob2)
  else()
    target_compile_options(${target} PRIVATE -O2)
  endif()
  set(scalar_flags -fno-tree-vectorize -fno-tree-slp-vectorize)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  if(APPLE)
    graze_isa_options(${target} ${isa} ${${isa}_flags})
  else()
    graze_gnu_options(${target} ${${isa}_flags})
  endif()

  if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    target_compile_options(${target} PRIVATE ${${isa}_arch})
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 warns about the undefined vectors in its own intrinsics.
    target_compile_options(${target} PRIVATE -Wno-uninitialized -Wno-maybe-uninitialized)
  else()
    # Lanes combine with & and | on purpose: there is to be no branch.
    target_compile_options(${target} PRIVATE
      -Wno-unknown-warning-option -Wno-bitwise-instead-of-logical -Wno-unused-function)
  endif()
endfunction()

# The flags of a test program. Optimising GoogleTest's macros takes longer than running them.
function(graze_test_options target)
  graze_compile_options(${target})
  graze_gnu_options(${target} -O0 -Wno-conversion -Wno-shadow -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wno-shadow=local -Wno-shadow=compatible-local)
  endif()
endfunction()
