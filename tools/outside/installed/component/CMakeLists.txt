find_package(lacquer ${VERSION} REQUIRED COMPONENTS ${component})

get_directory_property(imported IMPORTED_TARGETS)
foreach(start lacquer:: ${allowed})
  list(FILTER imported EXCLUDE REGEX "^${start}")
endforeach()
if(imported)
  message(SEND_ERROR "lacquer::${component} does not need ${imported}")
endif()

# With all of its code linked in, a library that the package fails to name is an error.
file(CONFIGURE OUTPUT main.cpp CONTENT "#include <lacquer/color.h>\nint main() {}\n")
add_executable(links_${component} ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
target_link_libraries(links_${component} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,lacquer::${component}>)
