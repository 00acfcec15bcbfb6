add_executable(imgui_example main.cpp)
target_link_libraries(imgui_example PRIVATE lacquer::imgui lacquer::window)
