find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

# The editor uses the public API alone, which lacquer_add_layer checks.
lacquer_add_layer(editor
  LIBRARIES lacquer::imgui lacquer::window lacquer::ui lacquer::media lacquer::scene lacquer::models lacquer::sprites
            glm::glm-header-only nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
  TEST_LIBRARIES lacquer::glsl lacquer::imgui lacquer::media lacquer::scene)
target_include_directories(lacquer_editor PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_options(lacquer_editor PRIVATE -O1) # The work is done in the libraries; this compiles much faster.
set_source_files_properties(toml/tree.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/compat)
set_source_files_properties(shell/theme.cpp PROPERTIES COMPILE_DEFINITIONS LACQUER_FONT_FOLDER="${LACQUER_FONT_FOLDER}")
set_source_files_properties(shell/welcome.cpp PROPERTIES
  COMPILE_DEFINITIONS LACQUER_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

# Gives the file `user` the header NAME.h, with the shader's text as NAME.
function(embed_shader name shader user)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
  file(READ ${shader} text)
  file(CONFIGURE OUTPUT ${name}.h CONTENT "constexpr char @name@[] = R\"wgsl(@text@)wgsl\";\n" @ONLY)
  set_source_files_properties(${user} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
embed_shader(sample_shader ${PROJECT_SOURCE_DIR}/examples/demo/scene.wgsl viewport/footage.cpp)
embed_shader(card_shader ${CMAKE_CURRENT_SOURCE_DIR}/code/card.wgsl code/shader_subjects.cpp)

# The tests drive the real window, on a display of their own. Without one they are skipped.
if(TARGET editor_gpu_tests)
  add_dependencies(editor_gpu_tests lacquer_cli)
  target_compile_definitions(editor_gpu_tests PRIVATE LACQUER_CLI="$<TARGET_FILE:lacquer_cli>")
endif()
