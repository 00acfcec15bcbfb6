find_package(glslang REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SPIRV-Headers REQUIRED)

if(LACQUER_BUILD_TESTS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/opengl opengl)
endif()

lacquer_add_layer(glsl USES base shader graph effects
  LIBRARIES glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Headers::SPIRV-Headers
  TEST_LIBRARIES lacquer_opengl nlohmann_json::nlohmann_json)
add_library(lacquer::glsl ALIAS lacquer_glsl)

if(LACQUER_SANITIZE) # glslang is built without the type information that this check needs.
  set_source_files_properties(compile.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
