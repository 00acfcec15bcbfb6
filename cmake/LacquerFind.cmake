# How to find each library that Lacquer links. The build and the installed package both read this file.

# For a library that comes with no usable package file. Leaves `target` undefined if it is not there.
function(lacquer_find_by_hand target mode)
  cmake_parse_arguments(arg "" "HEADER" "NAMES" ${ARGN})
  string(MAKE_C_IDENTIFIER ${target} name)
  list(FILTER mode INCLUDE REGEX REQUIRED)
  find_library(${name}_LIBRARY NAMES ${arg_NAMES} ${mode})
  find_path(${name}_INCLUDE_DIR ${arg_HEADER} ${mode})
  if(${name}_LIBRARY AND ${name}_INCLUDE_DIR)
    add_library(${target} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
  endif()
endfunction()

# lacquer_find(TARGET REQUIRED|QUIET): imports the target, unless the project has it already. It sets no variable of
# the caller's. `Name::anything` comes from the package `Name`, unless a line here says otherwise.
function(lacquer_find target mode)
  if(TARGET ${target})
    return()
  endif()
  list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(modules_lacquer_uv libuv>=1.45)
  set(modules_lacquer_plutovg plutovg>=1.3)
  set(modules_lacquer_codecs
    lcms2 libturbojpeg>=3 libwebp libwebpmux libavcodec>=62 libavfilter libavformat libavutil libswscale)
  set(version_assimp 6)
  set(version_OpenImageIO 3.1)
  set(version_TIFF 4.5)

  if(target MATCHES "^PkgConfig::(.*)")
    set(prefix ${CMAKE_MATCH_1})
    find_package(PkgConfig ${mode})
    if(PkgConfig_FOUND)
      pkg_check_modules(${prefix} ${mode} IMPORTED_TARGET ${modules_${prefix}})
    endif()
  elseif(target STREQUAL "embree")
    find_package(embree 4 ${mode})
  elseif(target STREQUAL "glfw")
    find_package(glfw3 3.4 ${mode})
  elseif(target STREQUAL "Found::png") # FindPNG would also insist on the headers of zlib.
    lacquer_find_by_hand(${target} ${mode} HEADER png.h NAMES png16 png)
  elseif(target STREQUAL "Found::imgui") # Its own package file insists on the headers of every back end.
    lacquer_find_by_hand(${target} ${mode} HEADER imgui_internal.h NAMES imgui)
  elseif(target MATCHES "^([^:]+)::" AND NOT CMAKE_MATCH_1 STREQUAL "lacquer")
    find_package(${CMAKE_MATCH_1} ${version_${CMAKE_MATCH_1}} ${mode})
  endif()
endfunction()
