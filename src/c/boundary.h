#pragma once

// What every function of the C API does on the way in and out.

#include <lacquer/c_api.h>
#include <lacquer/frame.h>

#include <span>

#include "base/failure.h"

namespace lacquer::c {

/// A diagnostic, and the view of it that C gets.
class Error : public LacquerError {
 public:
  explicit Error(Diagnostic cause);
  Error(const Error&) = delete;
  Error& operator=(const Error&) = delete;

 private:
  Diagnostic cause_;
  std::string printed_;
};

/// For the exception that is being handled.
LacquerError* current_error() noexcept;

template <class Body>
LacquerError* guard(const Body& body) noexcept {
  try {
    body();
    return nullptr;
  } catch (...) {
    return current_error();
  }
}

[[noreturn]] void refuse_null(const char* name);

template <class T>
T* given(T* pointer, const char* name) {
  if (!pointer) refuse_null(name);
  return pointer;
}

/// The argument, unless it is null. Name results first, so that a call that fails has done nothing.
#define GIVEN(pointer) ::lacquer::c::given(pointer, #pointer)

template <class T>
std::span<T> array_of(T* first, std::size_t count, const char* name) {
  return {count > 0 ? given(first, name) : first, count};
}

/// One of the constants from `first` to `last`, counted from the first.
std::uint32_t choice(std::int64_t value, std::int64_t first, std::int64_t last, const char* name);

Phase read_phase(std::int32_t phase);
std::int32_t write_phase(Phase phase);

Value read_value(const LacquerValue& value);
FrameTexture read_texture(const LacquerTexture& texture);
Image read_image(const LacquerImage& image);
/// An image with no pixels yet, to be drawn and then copied into `result`. Fails unless that has this size.
Image blank_for(const LacquerImage& result, Size size);
void write_image(const Image& image, const LacquerImage& result);

}  // namespace lacquer::c
