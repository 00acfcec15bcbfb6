# What `cmake --install` and CPack lay out. It covers every layer under src/. The folders are fixed, because the
# programs find their files from their own place: see include/lacquer/installation.h.

include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/lacquer)
add_custom_target(lacquer_installable)

# A program or shared library looks in the install's lib/ first, and then where the build found each library.
function(lacquer_install_target target)
  install(TARGETS ${target} ${ARGN}
    RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
  set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  # Otherwise CMake keeps room for this path with empty entries, which the loader takes for the working folder.
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH ${origin}/../lib INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  add_dependencies(lacquer_installable ${target})
endfunction()

# The targets that a user of the layer links through it, by their installed names.
function(lacquer_exported_links layer result)
  get_property(links TARGET ${layer} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER links EXCLUDE REGEX "BUILD_INTERFACE")
  list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  list(REMOVE_ITEM links ${CMAKE_DL_LIBS} "")
  list(TRANSFORM links REPLACE "^lacquer_layers$" "lacquer_lacquer")
  list(TRANSFORM links REPLACE "^lacquer_" "lacquer::")
  set(${result} "${links}" PARENT_SCOPE)
endfunction()

get_property(layers GLOBAL PROPERTY LACQUER_LAYERS)
set(links "")
set(components "")
foreach(layer IN LISTS layers)
  string(REGEX REPLACE "^lacquer_" "" name ${layer})
  if(name STREQUAL "layers") # The top of the core.
    set(name lacquer)
  elseif(TARGET lacquer::${name})
    list(APPEND components ${name})
  endif()
  set_target_properties(${layer} PROPERTIES EXPORT_NAME ${name})
  lacquer_install_target(${layer} EXPORT targets-${name})
  install(EXPORT targets-${name} NAMESPACE lacquer:: DESTINATION ${package_folder})
  lacquer_exported_links(${layer} own)
  string(APPEND links "  set(links_of_${name} \"${own}\")\n")
endforeach()

configure_file(cmake/package/lacquer-config.cmake.in package/lacquer-config.cmake @ONLY)
write_basic_package_version_file(package/lacquer-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/lacquer-config.cmake ${PROJECT_BINARY_DIR}/package/lacquer-config-version.cmake
  cmake/LacquerFind.cmake cmake/FindWgpuNative.cmake DESTINATION ${package_folder})

install(DIRECTORY include/lacquer DESTINATION include)
install(DIRECTORY docs examples DESTINATION share/lacquer REGEX "examples/CMakeLists.txt$" EXCLUDE)
install(FILES LICENSE README.md CHANGELOG.md environment.yml DESTINATION share/lacquer)
if(TARGET lacquer_cli)
  lacquer_install_target(lacquer_cli)
endif()
if(TARGET lacquer_ui AND LACQUER_FONT_FOLDER)
  install(DIRECTORY ${LACQUER_FONT_FOLDER}/ DESTINATION share/lacquer/fonts FILES_MATCHING PATTERN "Ubuntu*.ttf")
  install(FILES cmake/package/ubuntu-font-licence.txt DESTINATION share/lacquer/fonts)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR "")
  string(TOLOWER lacquer-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  include(CPack)
endif()
