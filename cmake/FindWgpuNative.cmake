# Defines WgpuNative::WgpuNative. Set WgpuNative_ROOT to an unpacked release if it is not on CMAKE_PREFIX_PATH.
find_path(WgpuNative_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu)
find_library(WgpuNative_LIBRARY wgpu_native)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(WgpuNative REQUIRED_VARS WgpuNative_LIBRARY WgpuNative_INCLUDE_DIR)

if(WgpuNative_FOUND AND NOT TARGET WgpuNative::WgpuNative)
  add_library(WgpuNative::WgpuNative SHARED IMPORTED GLOBAL)
  # The library has no SONAME: linked by full path, that path would be baked into every executable.
  set_target_properties(WgpuNative::WgpuNative PROPERTIES
    IMPORTED_LOCATION ${WgpuNative_LIBRARY}
    IMPORTED_NO_SONAME ON
    INTERFACE_INCLUDE_DIRECTORIES ${WgpuNative_INCLUDE_DIR})
endif()
