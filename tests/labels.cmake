# Reads the CTest labels that tests declare in their source. CONTRIBUTING.md says what each means.
#
#   // Labels: slow threads            on the line before a TEST, TEST_F or TEST_P
#   // Labels of this file: processor  anywhere in the file, for all of its tests
#
# CTest includes this file as it starts, so a new label needs no new configuration.

# graze_check_labels(source label...)
function(graze_check_labels source)
  set(known slow soak threads processor native old-cpu peers)
  list(REMOVE_ITEM ARGN ${known})
  if(ARGN)
    message(FATAL_ERROR "${source} has the label '${ARGN}', which is none of: ${known}")
  endif()
endfunction()

# graze_label_tests(tests sources): labels the tests that were discovered in one program.
function(graze_label_tests tests sources)
  set(test_head "TEST(_[FP])?\\(([A-Za-z0-9_]+),[ \n]+([A-Za-z0-9_]+)\\)")
  foreach(source IN LISTS sources)
    file(READ ${source} text)
    set(of_file "")
    if(text MATCHES "// Labels of this file: ([^\n]*)")
      string(REPLACE " " ";" of_file "${CMAKE_MATCH_1}")
    endif()

    string(REGEX MATCHALL "// Labels:[^\n]*\n(${test_head})?|\n${test_head}" declarations "${text}")
    foreach(declaration IN LISTS declarations)
      if(NOT declaration MATCHES "${test_head}")
        message(FATAL_ERROR "${source} has no test on the line after ${declaration}")
      endif()
      set(labels labels_of_${CMAKE_MATCH_2}.${CMAKE_MATCH_3})
      set(${labels} ${of_file})
      if(declaration MATCHES "^// Labels: ([^\n]*)")
        string(REPLACE " " ";" own "${CMAKE_MATCH_1}")
        list(APPEND ${labels} ${own})
      endif()
      graze_check_labels(${source} ${${labels}})
    endforeach()
  endforeach()

  foreach(test IN LISTS tests)
    # A test with parameters is called Prefix/Suite.Name/parameter.
    string(REGEX MATCH "[A-Za-z0-9_]+\\.[A-Za-z0-9_]+" name "${test}")
    set(labels gtest ${labels_of_${name}})
    set_tests_properties("${test}" PROPERTIES LABELS "${labels}")
  endforeach()
endfunction()
