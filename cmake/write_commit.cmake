# Writes the commit of the checkout at SOURCE to the C++ file FILE, and only if that changes it.
set(commit "")
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=10 --exclude=*
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT ${FILE} CONTENT
  "namespace graze::bench {\nextern const char* const built_commit = \"${commit}\";\n}\n")
