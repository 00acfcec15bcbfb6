lacquer_find(Found::imgui REQUIRED)
lacquer_add_layer(imgui USES base shader gpu effects layers)
target_link_libraries(lacquer_imgui PUBLIC Found::imgui)
add_library(lacquer::imgui ALIAS lacquer_imgui)
