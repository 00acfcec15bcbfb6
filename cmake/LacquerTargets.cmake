include(LacquerFind)

# The settings that all of Lacquer's own targets share.
function(lacquer_configure target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # Descriptors are written with designated initialisers that leave the defaults out.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(LACQUER_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${LACQUER_SANITIZE} -fno-sanitize-recover=all -g1)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=${LACQUER_SANITIZE})
  endif()
endfunction()

# The same for a program in C, which is held to C99.
function(lacquer_configure_c target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -pedantic -Wno-missing-field-initializers)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# lacquer_add_tests(NAME LABEL SOURCES file... LIBRARIES target...): one GoogleTest executable, as one CTest test.
function(lacquer_add_tests name label)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  if(NOT LACQUER_BUILD_TESTS OR NOT arg_SOURCES)
    return()
  endif()
  add_executable(${name} ${arg_SOURCES})
  lacquer_configure(${name})
  target_compile_options(${name} PRIVATE -O0) # Tests spend their time compiling, not running.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} lacquer_testing GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900)
  if(label STREQUAL device_free)
    add_dependencies(device_free_tests ${name})
  endif()
endfunction()

# Refuses `#include "folder/..."` in `files` unless the folder is one of the remaining arguments.
function(lacquer_check_includes files)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"[a-z]+/")
    list(TRANSFORM includes REPLACE "^#include \"([a-z]+)/.*" "\\1")
    list(REMOVE_ITEM includes ${ARGN})
    if(includes)
      message(SEND_ERROR "${file} includes from ${includes}, but may use only ${ARGN}")
    endif()
  endforeach()
endfunction()

# Finds the libraries and links them privately. Those that are only headers are not asked of an install's users.
function(lacquer_link_privately target)
  foreach(library IN LISTS ARGN)
    lacquer_find(${library} REQUIRED)
    if(TARGET ${library})
      get_target_property(type ${library} TYPE)
      get_target_property(links ${library} INTERFACE_LINK_LIBRARIES)
      if(type STREQUAL "INTERFACE_LIBRARY" AND NOT links)
        set(library $<BUILD_INTERFACE:${library}>)
      endif()
    endif()
    target_link_libraries(${target} PRIVATE ${library})
  endforeach()
endfunction()

# lacquer_add_layer(NAME [SHARED] [USES layer...] [LIBRARIES target...] [TEST_LIBRARIES target...])
# Makes the library lacquer_NAME from this folder. Files named *_test.cpp become NAME_tests, which need no device,
# and *_gpu_test.cpp become NAME_gpu_tests. LacquerFind.cmake finds LIBRARIES. A layer under src/ is installed.
function(lacquer_add_layer name)
  cmake_parse_arguments(arg SHARED "" "USES;LIBRARIES;TEST_LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  set(tests ${sources})
  set(gpu_tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_test\\.(cpp|h)$")
  list(FILTER gpu_tests INCLUDE REGEX "_gpu_test\\.cpp$")
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER tests EXCLUDE REGEX "_gpu_test\\.cpp$")
  lacquer_check_includes("${sources}" ${name} ${arg_USES})

  list(TRANSFORM arg_USES PREPEND lacquer_)
  if(arg_SHARED) # It holds the layers that it uses.
    add_library(lacquer_${name} SHARED ${sources})
    target_link_libraries(lacquer_${name} PRIVATE ${arg_USES})
  else()
    add_library(lacquer_${name} STATIC ${sources})
    target_link_libraries(lacquer_${name} PUBLIC ${arg_USES})
  endif()
  lacquer_configure(lacquer_${name})
  lacquer_link_privately(lacquer_${name} fmt::fmt ${arg_LIBRARIES})
  if(CMAKE_CURRENT_SOURCE_DIR STREQUAL "${PROJECT_SOURCE_DIR}/src/${name}")
    set_property(GLOBAL APPEND PROPERTY LACQUER_LAYERS lacquer_${name})
  endif()

  set(libraries lacquer_${name} ${arg_TEST_LIBRARIES})
  lacquer_add_tests(${name}_tests device_free SOURCES ${tests} LIBRARIES ${libraries})
  lacquer_add_tests(${name}_gpu_tests gpu SOURCES ${gpu_tests} LIBRARIES ${libraries} lacquer_gpu_testing)
endfunction()
