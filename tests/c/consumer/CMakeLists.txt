# A user's project that has no C++, which scripts/check/consumers.sh builds.
cmake_minimum_required(VERSION 3.21)
project(c_consumer LANGUAGES C)

find_package(graze 0.2 REQUIRED COMPONENTS c)
add_executable(bounce ../../../c/examples/bounce.c)
target_link_libraries(bounce PRIVATE graze::c)
