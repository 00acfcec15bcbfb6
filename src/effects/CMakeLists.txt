lacquer_add_layer(effects USES base shader gpu graph)
