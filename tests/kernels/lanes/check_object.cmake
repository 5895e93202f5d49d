# Fails if a target's OBJECT could put its code on a CPU that lacks the instructions: by exporting
# anything but its table, which the linker might share, or by running an initialiser at start-up.
execute_process(COMMAND ${NM} ${OBJECT} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" symbols "${listing}")
set(tables 0)
foreach(symbol IN LISTS symbols)
  if(symbol MATCHES " [DR] .*_kernelsE$")
    math(EXPR tables "${tables} + 1")
  elseif(symbol MATCHES "DW\\.ref\\.__gxx_personality|__clang_call_terminate")
    # The C++ runtime's own, and the same on every CPU.
  elseif(symbol MATCHES " [TWVuDRB] |_GLOBAL__sub_I|__cxx_global_var_init")
    message(FATAL_ERROR "${OBJECT} has ${symbol}")
  endif()
endforeach()
if(NOT tables EQUAL 1)
  message(FATAL_ERROR "${OBJECT} exports ${tables} kernel tables, not 1")
endif()
