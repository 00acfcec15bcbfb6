# Dear ImGui's own package file insists on the headers of every back end that it was built with.
find_path(IMGUI_INCLUDE_DIR imgui_internal.h REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)

lacquer_add_layer(imgui USES base shader gpu effects layers)
target_include_directories(lacquer_imgui SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR})
target_link_libraries(lacquer_imgui PUBLIC ${IMGUI_LIBRARY})
add_library(lacquer::imgui ALIAS lacquer_imgui)
