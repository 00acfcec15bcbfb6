#include "opengl/opengl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

namespace lacquer::opengl {
namespace {

void open_context() {
  [[maybe_unused]] static const bool opened = [] {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", LACQUER_EGL_VENDOR, 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("glsl_zero_init", "true", 1);  // As WebGL has it.
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    // Desktop OpenGL takes the shaders and the calls of ES too, and not every build of Mesa has ES itself.
    const bool has_api = eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API);
    EGLContext context = has_api ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr) : nullptr;
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
      throw std::runtime_error("cannot open Mesa's OpenGL");
    const std::array<float, 6> corners{-1, -1, 3, -1, -1, 3};
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    return true;
  }();
}

std::shared_ptr<const GLuint> own(GLuint name, void (*release)(GLuint)) {
  return {new GLuint(name), [release](const GLuint* held) {
            release(*held);
            delete held;
          }};
}

Image turned_over(Image image) {
  const auto row = static_cast<std::ptrdiff_t>(image.size.width * bytes_per_pixel(image.format));
  for (auto top = image.pixels.begin(), bottom = image.pixels.end() - row; top < bottom; top += row, bottom -= row)
    std::swap_ranges(top, top + row, bottom);
  return image;
}

Image blank(Size size) {
  return {.size = size,
          .format = PixelFormat::rgba32f,
          .pixels = std::vector<std::byte>(size.area() * bytes_per_pixel(PixelFormat::rgba32f))};
}

GLsizei width_of(Size size) { return static_cast<GLsizei>(size.width); }
GLsizei height_of(Size size) { return static_cast<GLsizei>(size.height); }

void attach(GLuint program, GLenum stage, const char* text) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  if (!compiled) throw std::runtime_error(std::string("OpenGL refuses the shader: ") + log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

void set_uniform(GLint location, GLenum type, GLint count, const std::vector<double>& numbers) {
  const std::vector<GLfloat> floats(numbers.begin(), numbers.end());
  const std::vector<GLint> ints(numbers.begin(), numbers.end());
  switch (type) {
    case GL_FLOAT: return glUniform1fv(location, count, floats.data());
    case GL_FLOAT_VEC2: return glUniform2fv(location, count, floats.data());
    case GL_FLOAT_VEC3: return glUniform3fv(location, count, floats.data());
    case GL_FLOAT_VEC4: return glUniform4fv(location, count, floats.data());
    case GL_BOOL:
    case GL_INT: return glUniform1iv(location, count, ints.data());
    case GL_INT_VEC2: return glUniform2iv(location, count, ints.data());
    default: throw std::runtime_error("a uniform's type is not handled");
  }
}

}  // namespace

Texture::Texture(Size size) : Texture(blank(size)) {}

Texture::Texture(const Image& image, bool flip) : size(image.size) {
  open_context();
  GLuint made = 0;
  glGenTextures(1, &made);
  name = own(made, [](GLuint held) { glDeleteTextures(1, &held); });
  glBindTexture(GL_TEXTURE_2D, made);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width_of(size), height_of(size), 0, GL_RGBA, GL_FLOAT,
               (flip ? turned_over(image) : image).pixels.data());
}

Image Texture::read() const {
  Image image = blank(size);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *name, 0);
  glReadPixels(0, 0, width_of(size), height_of(size), GL_RGBA, GL_FLOAT, image.pixels.data());
  return turned_over(std::move(image));
}

Program::Program(const std::string& fragment) {
  open_context();
  name_ = own(glCreateProgram(), glDeleteProgram);
  const std::string vertex = fragment.substr(0, fragment.find('\n')) +
                             "\n#if __VERSION__ >= 300\n#define attribute in\n#define varying out\n#endif\n"
                             "attribute vec2 corner; varying vec2 v_uv;"
                             "void main() { gl_Position = vec4(corner, 0.0, 1.0); v_uv = corner * 0.5 + 0.5; }";
  attach(*name_, GL_VERTEX_SHADER, vertex.c_str());
  attach(*name_, GL_FRAGMENT_SHADER, fragment.c_str());
  glBindAttribLocation(*name_, 0, "corner");
  glLinkProgram(*name_);
}

void Program::draw(const Texture& target, const std::map<std::string, std::vector<double>>& uniforms,
                   const std::map<std::string, Sampled>& textures) const {
  glUseProgram(*name_);
  GLint active = 0;
  glGetProgramiv(*name_, GL_ACTIVE_UNIFORMS, &active);
  for (GLint i = 0, unit = 0; i < active; ++i) {
    std::array<char, 256> text{};
    GLint count = 0;
    GLenum type = 0;
    glGetActiveUniform(*name_, i, text.size(), nullptr, &count, &type, text.data());
    const GLint location = glGetUniformLocation(*name_, text.data());
    const std::string uniform(text.data(), std::ranges::find_if(text, [](char c) { return c == '[' || c == '\0'; }));
    if (type != GL_SAMPLER_2D) {
      if (!uniforms.contains(uniform)) throw std::runtime_error("no value is given for " + uniform);
      set_uniform(location, type, count, uniforms.at(uniform));
      continue;
    }
    const Sampled& sampled = textures.at(uniform);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, *sampled.texture->name);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, sampled.linear ? GL_LINEAR : GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, wrap, sampled.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glUniform1i(location, unit++);
  }
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *target.name, 0);
  glViewport(0, 0, width_of(target.size), height_of(target.size));
  glDrawArrays(GL_TRIANGLES, 0, 3);
  if (const GLenum error = glGetError()) throw std::runtime_error("OpenGL error " + std::to_string(error));
}

}  // namespace lacquer::opengl
