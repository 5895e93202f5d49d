# Fails unless the symbols that LIBRARY exports are the functions that HEADER declares.
file(READ ${HEADER} header)
string(REGEX MATCHALL "graze_[a-z0-9_]+\\(" declared "${header}")
list(TRANSFORM declared REPLACE "\\(" "")
list(REMOVE_DUPLICATES declared)
list(SORT declared)

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${symbols}")
list(TRANSFORM exported STRIP)
list(SORT exported)

if(NOT declared STREQUAL exported)
  set(missing ${declared})
  list(REMOVE_ITEM missing ${exported})
  list(REMOVE_ITEM exported ${declared})
  message(FATAL_ERROR "Not exported: ${missing}\nNot declared: ${exported}")
endif()
