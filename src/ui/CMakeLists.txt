lacquer_add_layer(ui USES base layers LIBRARIES PkgConfig::lacquer_plutovg)
add_library(lacquer::ui ALIAS lacquer_ui)

# The library remembers where the default fonts are, so that text needs no variable set and no system font.
find_path(LACQUER_FONT_FOLDER Ubuntu-R.ttf
  PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH /usr/share PATH_SUFFIXES fonts fonts/truetype/ubuntu fonts/ubuntu
  DOC "The folder that holds the Ubuntu fonts")
set_source_files_properties(fonts.cpp document_test.cpp PROPERTIES
  COMPILE_DEFINITIONS LACQUER_FONT_FOLDER="${LACQUER_FONT_FOLDER}")
