lacquer_add_layer(shader USES base)
