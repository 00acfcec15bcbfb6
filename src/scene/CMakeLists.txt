lacquer_add_layer(scene USES base shader gpu graph effects materials LIBRARIES embree TEST_LIBRARIES embree)
add_library(lacquer::scene ALIAS lacquer_scene)
