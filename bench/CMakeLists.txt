add_library(lacquer_measure STATIC measure.cpp)
lacquer_configure(lacquer_measure)
target_include_directories(lacquer_measure PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lacquer_measure PUBLIC lacquer::lacquer fmt::fmt)

# lacquer_add_bench(NAME SOURCE LIBRARY...): the target lacquer_NAME, whose program has dashes for underscores.
function(lacquer_add_bench name source)
  add_executable(lacquer_${name} ${source})
  lacquer_configure(lacquer_${name})
  string(REPLACE _ - program lacquer_${name})
  set_target_properties(lacquer_${name} PROPERTIES OUTPUT_NAME ${program})
  target_link_libraries(lacquer_${name} PRIVATE ${ARGN})
endfunction()

# It links the core alone, so that it is small enough to copy to a machine with a GPU.
lacquer_add_bench(bench main.cpp lacquer_measure)
lacquer_add_bench(bench_gi gi.cpp lacquer::scene fmt::fmt)
lacquer_add_bench(bench_graph graph.cpp lacquer_editor lacquer::imgui lacquer::scene fmt::fmt)
lacquer_add_bench(bench_languages languages.cpp lacquer_measure lacquer::glsl)
lacquer_add_bench(bench_layers layers.cpp lacquer::lacquer fmt::fmt)
lacquer_add_bench(bench_materials materials.cpp lacquer_measure lacquer::materials)
lacquer_add_bench(bench_reload reload.cpp lacquer_measure)
lacquer_add_bench(bench_soak soak.cpp lacquer::lacquer fmt::fmt)
lacquer_add_bench(bench_sprites sprites.cpp lacquer_measure lacquer::sprites)
lacquer_add_bench(bench_stacks stacks.cpp lacquer_measure)
lacquer_add_bench(bench_volumes volumes.cpp lacquer::lacquer fmt::fmt)

target_compile_definitions(lacquer_bench_gi PRIVATE GLM_ENABLE_EXPERIMENTAL
  LACQUER_CORNELL_BOX="${PROJECT_SOURCE_DIR}/examples/cornell.scene.toml")
target_compile_definitions(lacquer_bench_languages PRIVATE LACQUER_PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
foreach(target lacquer_bench_reload lacquer_bench_soak)
  target_compile_definitions(${target} PRIVATE LACQUER_RELOAD_SHADER="${CMAKE_CURRENT_SOURCE_DIR}/reload.wgsl")
endforeach()
target_link_options(lacquer_bench_sprites PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>) # It reads no GLSL.
