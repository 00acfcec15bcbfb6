lacquer_add_layer(gpu USES base)
target_link_libraries(lacquer_gpu PUBLIC WgpuNative::WgpuNative Threads::Threads)

# The Vulkan loader does not look for drivers under its own prefix, so the library remembers where lavapipe is.
find_file(LACQUER_SOFTWARE_DRIVER NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
  PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH PATH_SUFFIXES share/vulkan/icd.d
  DOC "The manifest of the Vulkan driver to use when the system has none")
if(LACQUER_SOFTWARE_DRIVER)
  set_source_files_properties(device.cpp PROPERTIES
    COMPILE_DEFINITIONS LACQUER_SOFTWARE_DRIVER="${LACQUER_SOFTWARE_DRIVER}")
endif()
