# Tests that span the components. All others sit beside their code.
lacquer_add_tests(lost_device_gpu_tests gpu SOURCES lost_device_gpu_test.cpp
  LIBRARIES lacquer::lacquer lacquer::imgui lacquer::scene lacquer::sprites lacquer_gpu_testing)
lacquer_add_tests(saved_files_tests device_free SOURCES saved_files_test.cpp
  LIBRARIES lacquer::lacquer lacquer::glsl lacquer::scene lacquer::sprites)
