lacquer_add_layer(c SHARED USES base gpu effects layers)
add_library(lacquer::c ALIAS lacquer_c)

set(header ${PROJECT_SOURCE_DIR}/include/lacquer/c_api.h)
file(STRINGS ${header} abi REGEX "^#define LACQUER_API_ABI")
string(REGEX MATCH "[0-9]+" abi "${abi}")
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(lacquer_c PROPERTIES
  SOVERSION ${abi} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports}
  INTERFACE_COMPILE_FEATURES "") # Its users need no C++.
target_compile_options(lacquer_c PRIVATE -O1) # The work is done in the other layers; this compiles much faster.
if(APPLE)
  target_link_options(lacquer_c PRIVATE LINKER:-exported_symbol,_lacquer_*)
else()
  target_link_options(lacquer_c PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined)
endif()

if(LACQUER_BUILD_TESTS)
  add_executable(c_gpu_tests api_test.c)
  lacquer_configure_c(c_gpu_tests)
  set_target_properties(c_gpu_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(c_gpu_tests PRIVATE lacquer::c WgpuNative::WgpuNative m)
  add_test(NAME c_gpu_tests COMMAND c_gpu_tests)
  set_tests_properties(c_gpu_tests PROPERTIES LABELS gpu TIMEOUT 900)
endif()
if(LACQUER_BUILD_TESTS AND LINUX)
  add_test(NAME c_exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:lacquer_c>
    -DHEADER=${header} -P ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.cmake)
endif()
