# The library exports what the header declares, and nothing else.
file(READ ${HEADER} text)
string(REGEX MATCHALL "lacquer_[a-z_]+\\(" declared "${text}")
list(TRANSFORM declared REPLACE "\\(" "")
execute_process(COMMAND ${NM} --dynamic --defined-only --format=just-symbols ${LIBRARY}
  OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${exported}")
list(SORT declared)
list(SORT exported)
if(NOT declared STREQUAL exported)
  message(FATAL_ERROR "The header declares\n${declared}\nbut the library exports\n${exported}")
endif()
