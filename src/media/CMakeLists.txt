lacquer_add_layer(media USES base
  LIBRARIES OpenImageIO::OpenImageIO PkgConfig::lacquer_codecs Found::png TIFF::TIFF Threads::Threads
  TEST_LIBRARIES OpenImageIO::OpenImageIO PkgConfig::lacquer_codecs)
target_compile_definitions(lacquer_media PRIVATE __STDC_CONSTANT_MACROS) # FFmpeg asks for it.
add_library(lacquer::media ALIAS lacquer_media)

if(TARGET media_tests)
  # These programs make the tests' inputs and judge their outputs.
  find_program(FFMPEG_PROGRAM ffmpeg REQUIRED)
  find_program(FFPROBE_PROGRAM ffprobe REQUIRED)
  target_compile_definitions(media_tests PRIVATE FFMPEG="${FFMPEG_PROGRAM}" FFPROBE="${FFPROBE_PROGRAM}")
endif()
