# What both tests do.
include(${SETTINGS})
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

# run([FAILS] [PRINTS pattern] COMMAND word...), in the work folder. Leaves what it printed in `output`.
function(run)
  cmake_parse_arguments(PARSE_ARGV 0 arg FAILS PRINTS COMMAND)
  execute_process(COMMAND ${arg_COMMAND} WORKING_DIRECTORY ${WORK}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if((arg_FAILS AND NOT status EQUAL 1) OR (NOT arg_FAILS AND NOT status EQUAL 0))
    message(FATAL_ERROR "${arg_COMMAND} ended with ${status}:\n${output}")
  elseif(arg_PRINTS AND NOT output MATCHES "${arg_PRINTS}")
    message(FATAL_ERROR "${arg_COMMAND} did not print '${arg_PRINTS}':\n${output}")
  endif()
  return(PROPAGATE output)
endfunction()

# The host opens the device there, so it needs a driver that the loader can find.
function(run_embed program)
  run(PRINTS "${EMBED_OUTPUT}" COMMAND ${CMAKE_COMMAND} -E env VK_ADD_DRIVER_FILES=${LACQUER_SOFTWARE_DRIVER} ${program})
endfunction()

set(configure ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR} -C ${SETTINGS})
