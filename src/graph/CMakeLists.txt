lacquer_add_layer(graph USES base shader gpu)
