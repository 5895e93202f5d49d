# The instruction sets that the kernels are compiled for, and how.

find_package(xsimd REQUIRED)

# On macOS, CMAKE_SYSTEM_PROCESSOR is that of the machine that builds.
set(processors ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processors ${CMAKE_OSX_ARCHITECTURES})
endif()

# The 32-bit modes of these processors have no vector path, and nor has MSVC on arm64.
set(targets scalar)
if(processors MATCHES "x86_64|AMD64|amd64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND targets sse2 avx2 avx512)
endif()
if(processors MATCHES "aarch64|arm64|ARM64" AND CMAKE_SIZEOF_VOID_P EQUAL 8
    AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  list(APPEND targets neon)
elseif(EMSCRIPTEN)
  list(APPEND targets wasm)
endif()
set(GRAZE_SKIP_ISAS "" CACHE STRING "Instruction sets to leave out, such as sse2;avx512")
foreach(skipped IN LISTS GRAZE_SKIP_ISAS)
  list(REMOVE_ITEM targets ${skipped})
endforeach()
set(GRAZE_TARGETS ${targets} CACHE INTERNAL "")

function(graze_compile_for library target)
  graze_kernel_options(${library} ${target})
  target_include_directories(${library} PRIVATE ${graze_SOURCE_DIR}/core/include
    ${graze_SOURCE_DIR}/core/src ${graze_SOURCE_DIR}/kernels/include ${graze_SOURCE_DIR}/kernels/src)
  target_include_directories(${library} SYSTEM PRIVATE $<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>)
  # Each target has its own name for xsimd's namespace, so that the linker shares none of its code.
  target_compile_definitions(${library} PRIVATE
    GRAZE_TARGET_${target} GRAZE_KERNEL_TABLE=${target}_kernels xsimd=xsimd_${target})
endfunction()
