# Fails unless PAGE shows all of SOURCE in a code block, followed by what PROGRAM prints.
file(READ ${PAGE} page)
file(READ ${SOURCE} source)
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)

cmake_path(GET SOURCE EXTENSION extension)
string(SUBSTRING ${extension} 1 -1 language)
set(blocks "```${language}\n${source}```\n\n```text\n${output}```\n")
string(FIND "${page}" "${blocks}" position)
if(position EQUAL -1)
  message(NOTICE "${blocks}")
  message(FATAL_ERROR "${PAGE} does not show ${SOURCE} and its output as above")
endif()
