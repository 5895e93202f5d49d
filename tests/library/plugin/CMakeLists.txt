# An engine's plugin: graze inside a shared object, with no flag of the user's.
add_library(plugin SHARED plugin.cpp)
set_target_properties(plugin PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_link_libraries(plugin PRIVATE graze::graze)

add_executable(plugin_host host.cpp)
graze_compile_options(plugin_host)
target_link_libraries(plugin_host PRIVATE plugin)
add_test(NAME Plugin.FindsPairsInASharedObject COMMAND plugin_host)
set_tests_properties(Plugin.FindsPairsInASharedObject PROPERTIES LABELS processor)
