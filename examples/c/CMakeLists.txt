add_executable(c_example main.c)
target_link_libraries(c_example PRIVATE lacquer::c)
