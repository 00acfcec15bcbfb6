find_package(nlohmann_json REQUIRED)
lacquer_add_layer(materials USES base shader gpu graph effects LIBRARIES nlohmann_json::nlohmann_json
  TEST_LIBRARIES lacquer_glsl)
add_library(lacquer::materials ALIAS lacquer_materials)
