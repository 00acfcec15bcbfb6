lacquer_add_layer(sprites USES base shader gpu graph effects glsl)
add_library(lacquer::sprites ALIAS lacquer_sprites)
