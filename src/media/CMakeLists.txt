find_package(OpenImageIO 3.1 REQUIRED)
find_library(PNG_LIBRARY NAMES png16 png REQUIRED) # FindPNG would also insist on the headers of zlib.
find_package(TIFF 4.5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET
  lcms2 libturbojpeg>=3 libwebp libwebpmux libavcodec>=62 libavfilter libavformat libavutil libswscale)

lacquer_add_layer(media USES base
  LIBRARIES OpenImageIO::OpenImageIO PkgConfig::Codecs ${PNG_LIBRARY} TIFF::TIFF Threads::Threads
  TEST_LIBRARIES OpenImageIO::OpenImageIO PkgConfig::Codecs)
target_compile_definitions(lacquer_media PRIVATE __STDC_CONSTANT_MACROS) # FFmpeg asks for it.
add_library(lacquer::media ALIAS lacquer_media)

if(TARGET media_tests)
  # These programs make the tests' inputs and judge their outputs.
  find_program(FFMPEG_PROGRAM ffmpeg REQUIRED)
  find_program(FFPROBE_PROGRAM ffprobe REQUIRED)
  target_compile_definitions(media_tests PRIVATE FFMPEG="${FFMPEG_PROGRAM}" FFPROBE="${FFPROBE_PROGRAM}")
endif()
