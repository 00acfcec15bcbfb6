find_package(glm REQUIRED)
find_package(nlohmann_json 3.12 REQUIRED)
find_package(tomlplusplus REQUIRED)
lacquer_add_layer(base LIBRARIES PkgConfig::lacquer_uv ${CMAKE_DL_LIBS} nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_source_files_properties(toml.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/compat)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
file(CONFIGURE OUTPUT shader_list.txt CONTENT "${shaders}") # Changes when a shader is removed.
set(plugin_header ${PROJECT_SOURCE_DIR}/include/lacquer/plugin.h) # `lacquer new plugin` writes it out.
add_custom_command(OUTPUT embedded_shaders.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/shaders -DEXTRA=${plugin_header} -DOUTPUT=embedded_shaders.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
  DEPENDS ${shaders} ${plugin_header} ${CMAKE_CURRENT_BINARY_DIR}/shader_list.txt
          ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
target_sources(lacquer_base PRIVATE embedded_shaders.cpp)
target_link_libraries(lacquer_base PUBLIC $<BUILD_INTERFACE:glm::glm-header-only>)
