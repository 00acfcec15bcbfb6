# Projects of other people's, built against an install and through FetchContent. Each test is a CMake script.
if(LACQUER_SANITIZE)
  return()
endif()

function(lacquer_add_outside_test name script)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} -DSETTINGS=${CMAKE_CURRENT_BINARY_DIR}/settings.cmake
    -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES LABELS gpu TIMEOUT 1800 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

# The outside projects get this build's tools, and look for libraries where it does.
set(settings "")
foreach(name CMAKE_GENERATOR CMAKE_MAKE_PROGRAM CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER
        CMAKE_BUILD_TYPE CMAKE_COMPILE_WARNING_AS_ERROR CMAKE_PREFIX_PATH LACQUER_SOFTWARE_DRIVER)
  string(APPEND settings "set(${name} [[${${name}}]] CACHE INTERNAL \"\")\n")
endforeach()
string(APPEND settings "set(EMBED_OUTPUT [=[${embed_output}]=] CACHE INTERNAL \"\")\n")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/settings.cmake "${settings}")

lacquer_add_outside_test(outside_fetch_content fetched_test.cmake)
if(LACQUER_INSTALL AND LACQUER_BUILD_TOOLS AND LACQUER_BUILD_C)
  lacquer_add_outside_test(outside_find_package installed_test.cmake)
endif()
