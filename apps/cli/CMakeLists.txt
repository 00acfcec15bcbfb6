find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
list(REMOVE_ITEM sources ${tests})

add_executable(lacquer_cli ${sources})
lacquer_configure(lacquer_cli)
set_target_properties(lacquer_cli PROPERTIES OUTPUT_NAME lacquer)
target_compile_options(lacquer_cli PRIVATE -O1) # The work is done in the libraries; this compiles much faster.
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS LACQUER_VERSION="${PROJECT_VERSION}")
target_link_libraries(lacquer_cli PRIVATE
  lacquer::lacquer lacquer::glsl lacquer::media lacquer::models lacquer::sprites lacquer::ui lacquer::window lacquer_measure lacquer_editor
  CLI11::CLI11 indicators::indicators nlohmann_json::nlohmann_json)

lacquer_add_tests(cli_gpu_tests gpu SOURCES ${tests} LIBRARIES lacquer::media nlohmann_json::nlohmann_json)
if(TARGET cli_gpu_tests)
  add_dependencies(cli_gpu_tests lacquer_cli)
  target_compile_definitions(cli_gpu_tests PRIVATE LACQUER_CLI="$<TARGET_FILE:lacquer_cli>")
endif()
