add_library(lacquer_testing STATIC dawn.cpp files.cpp pictures.cpp plugins.cpp)
lacquer_configure(lacquer_testing)
target_link_libraries(lacquer_testing PUBLIC lacquer_base fmt::fmt GTest::gtest)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS LACQUER_PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
set_source_files_properties(plugins.cpp PROPERTIES COMPILE_DEFINITIONS LACQUER_COMPILER="${CMAKE_CXX_COMPILER}")

add_library(lacquer_gpu_testing STATIC gpu.cpp)
lacquer_configure(lacquer_gpu_testing)
target_link_libraries(lacquer_gpu_testing PUBLIC lacquer_gpu lacquer_testing)
