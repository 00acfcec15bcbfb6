lacquer_add_layer(layers USES base shader gpu graph effects)
add_library(lacquer::lacquer ALIAS lacquer_layers)
