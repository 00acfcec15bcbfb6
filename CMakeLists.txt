cmake_minimum_required(VERSION 3.25)
project(lacquer VERSION 0.1.0 DESCRIPTION "Shader effects on WebGPU, fused into the fewest passes" LANGUAGES CXX)

option(LACQUER_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(LACQUER_BUILD_TOOLS "Build lacquer::media, the command line and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
set(LACQUER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(LacquerTargets)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(WgpuNative REQUIRED)

if(LACQUER_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  add_custom_target(device_free_tests)
  add_subdirectory(src/testing)
endif()

# Each folder may use only those before it.
add_subdirectory(src/base)
add_subdirectory(src/shader)
add_subdirectory(src/gpu)
add_subdirectory(src/graph)
add_subdirectory(src/effects)
add_subdirectory(src/layers)

if(LACQUER_BUILD_TOOLS)
  add_subdirectory(src/media)
  add_subdirectory(bench)
  add_subdirectory(apps/cli)
endif()
if(LACQUER_BUILD_TESTS)
  add_subdirectory(examples)
endif()
