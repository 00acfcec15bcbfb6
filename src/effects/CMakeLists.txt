find_package(tomlplusplus REQUIRED)
lacquer_add_layer(effects USES base shader gpu graph LIBRARIES tomlplusplus::tomlplusplus)
