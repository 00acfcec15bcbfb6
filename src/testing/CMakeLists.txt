add_library(lacquer_testing STATIC files.cpp)
lacquer_configure(lacquer_testing)
target_link_libraries(lacquer_testing PUBLIC lacquer_base fmt::fmt GTest::gtest)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS LACQUER_PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
