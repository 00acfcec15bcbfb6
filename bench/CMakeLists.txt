add_library(lacquer_measure STATIC measure.cpp)
lacquer_configure(lacquer_measure)
target_include_directories(lacquer_measure PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lacquer_measure PUBLIC lacquer::lacquer fmt::fmt)

# It links the core alone, so that it is small enough to copy to a machine with a GPU.
add_executable(lacquer_bench main.cpp)
lacquer_configure(lacquer_bench)
set_target_properties(lacquer_bench PROPERTIES OUTPUT_NAME lacquer-bench)
target_link_libraries(lacquer_bench PRIVATE lacquer_measure)

add_executable(lacquer_bench_stacks stacks.cpp)
lacquer_configure(lacquer_bench_stacks)
set_target_properties(lacquer_bench_stacks PROPERTIES OUTPUT_NAME lacquer-bench-stacks)
target_link_libraries(lacquer_bench_stacks PRIVATE lacquer_measure)

add_executable(lacquer_bench_reload reload.cpp)
lacquer_configure(lacquer_bench_reload)
set_target_properties(lacquer_bench_reload PROPERTIES OUTPUT_NAME lacquer-bench-reload)
target_compile_definitions(lacquer_bench_reload PRIVATE LACQUER_RELOAD_SHADER="${CMAKE_CURRENT_SOURCE_DIR}/reload.wgsl")
target_link_libraries(lacquer_bench_reload PRIVATE lacquer_measure)

add_executable(lacquer_bench_layers layers.cpp)
lacquer_configure(lacquer_bench_layers)
set_target_properties(lacquer_bench_layers PROPERTIES OUTPUT_NAME lacquer-bench-layers)
target_link_libraries(lacquer_bench_layers PRIVATE lacquer::lacquer fmt::fmt)

add_executable(lacquer_bench_languages languages.cpp)
lacquer_configure(lacquer_bench_languages)
set_target_properties(lacquer_bench_languages PROPERTIES OUTPUT_NAME lacquer-bench-languages)
target_compile_definitions(lacquer_bench_languages PRIVATE LACQUER_PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(lacquer_bench_languages PRIVATE lacquer_measure lacquer::glsl)

add_executable(lacquer_bench_volumes volumes.cpp)
lacquer_configure(lacquer_bench_volumes)
set_target_properties(lacquer_bench_volumes PROPERTIES OUTPUT_NAME lacquer-bench-volumes)
target_link_libraries(lacquer_bench_volumes PRIVATE lacquer::lacquer fmt::fmt)

add_executable(lacquer_bench_sprites sprites.cpp)
lacquer_configure(lacquer_bench_sprites)
set_target_properties(lacquer_bench_sprites PROPERTIES OUTPUT_NAME lacquer-bench-sprites)
target_link_libraries(lacquer_bench_sprites PRIVATE lacquer_measure lacquer::sprites)
target_link_options(lacquer_bench_sprites PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>) # It reads no GLSL.

add_executable(lacquer_bench_materials materials.cpp)
lacquer_configure(lacquer_bench_materials)
set_target_properties(lacquer_bench_materials PROPERTIES OUTPUT_NAME lacquer-bench-materials)
target_link_libraries(lacquer_bench_materials PRIVATE lacquer_measure lacquer::materials)

add_executable(lacquer_bench_soak soak.cpp)
lacquer_configure(lacquer_bench_soak)
set_target_properties(lacquer_bench_soak PROPERTIES OUTPUT_NAME lacquer-bench-soak)
target_link_libraries(lacquer_bench_soak PRIVATE lacquer::lacquer fmt::fmt)
target_compile_definitions(lacquer_bench_soak PRIVATE LACQUER_RELOAD_SHADER="${CMAKE_CURRENT_SOURCE_DIR}/reload.wgsl")

add_executable(lacquer_bench_graph graph.cpp)
lacquer_configure(lacquer_bench_graph)
set_target_properties(lacquer_bench_graph PROPERTIES OUTPUT_NAME lacquer-bench-graph)
target_link_libraries(lacquer_bench_graph PRIVATE lacquer_editor lacquer::imgui lacquer::scene fmt::fmt)

add_executable(lacquer_bench_gi gi.cpp)
lacquer_configure(lacquer_bench_gi)
set_target_properties(lacquer_bench_gi PROPERTIES OUTPUT_NAME lacquer-bench-gi)
target_compile_definitions(lacquer_bench_gi PRIVATE GLM_ENABLE_EXPERIMENTAL
  LACQUER_CORNELL_BOX="${PROJECT_SOURCE_DIR}/examples/cornell.scene.toml")
target_link_libraries(lacquer_bench_gi PRIVATE lacquer::scene fmt::fmt)
