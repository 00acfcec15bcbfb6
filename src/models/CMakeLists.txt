lacquer_add_layer(models USES base materials scene media LIBRARIES assimp::assimp)
add_library(lacquer::models ALIAS lacquer_models)
