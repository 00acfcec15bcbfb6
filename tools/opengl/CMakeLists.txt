# OpenGL through EGL: an independent judge of translated GLSL, for the tests.
find_library(LACQUER_EGL_LIBRARY EGL REQUIRED)
find_library(LACQUER_GLES_LIBRARY GLESv2 REQUIRED)
find_path(LACQUER_GLES_INCLUDES GLES3/gl3.h REQUIRED)
find_file(LACQUER_EGL_VENDOR 50_mesa.json PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH /usr
  PATH_SUFFIXES share/glvnd/egl_vendor.d REQUIRED)

add_library(lacquer_opengl STATIC opengl.cpp)
lacquer_configure(lacquer_opengl)
target_include_directories(lacquer_opengl PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_include_directories(lacquer_opengl SYSTEM PRIVATE ${LACQUER_GLES_INCLUDES})
target_compile_definitions(lacquer_opengl PRIVATE LACQUER_EGL_VENDOR="${LACQUER_EGL_VENDOR}")
target_link_libraries(lacquer_opengl PRIVATE ${LACQUER_EGL_LIBRARY} ${LACQUER_GLES_LIBRARY})
