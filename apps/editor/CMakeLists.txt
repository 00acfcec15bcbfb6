find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

# The editor uses the public API alone, which lacquer_add_layer checks.
lacquer_add_layer(editor
  LIBRARIES lacquer::imgui lacquer::window lacquer::ui lacquer::media lacquer::scene lacquer::models lacquer::sprites
            glm::glm-header-only nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
  TEST_LIBRARIES lacquer::imgui lacquer::media lacquer::scene)
target_include_directories(lacquer_editor PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_options(lacquer_editor PRIVATE -O1) # The work is done in the libraries; this compiles much faster.
set_source_files_properties(shell/theme.cpp PROPERTIES COMPILE_DEFINITIONS LACQUER_FONT_FOLDER="${LACQUER_FONT_FOLDER}")
set_source_files_properties(shell/welcome.cpp PROPERTIES
  COMPILE_DEFINITIONS LACQUER_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

set(sample ${PROJECT_SOURCE_DIR}/examples/demo/scene.wgsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sample})
file(READ ${sample} sample_text)
file(CONFIGURE OUTPUT sample_shader.h CONTENT "constexpr char sample_shader[] = R\"wgsl(@sample_text@)wgsl\";\n" @ONLY)
set_source_files_properties(viewport/footage.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

# The tests drive the real window, on a display of their own. Without one they are skipped.
if(TARGET editor_gpu_tests)
  add_dependencies(editor_gpu_tests lacquer_cli)
  target_compile_definitions(editor_gpu_tests PRIVATE LACQUER_CLI="$<TARGET_FILE:lacquer_cli>")
endif()
