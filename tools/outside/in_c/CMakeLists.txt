# A project with no C++ compiler, which looks for no package but Lacquer.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES C)

find_package(lacquer REQUIRED COMPONENTS c)
get_directory_property(imported IMPORTED_TARGETS)
if(NOT imported STREQUAL "lacquer::c")
  message(FATAL_ERROR "lacquer::c does not need ${imported}")
endif()
add_subdirectory(${lacquer_ROOT}/share/lacquer/examples/c c)
