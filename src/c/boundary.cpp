#include "c/boundary.h"

#include <cstring>

namespace lacquer::c {
namespace {

static_assert(std::to_underlying(Code::io) == 0 && std::to_underlying(Code::device) + 1 == LACQUER_ERROR_DEVICE);
static_assert(std::to_underlying(Phase::overlay) == LACQUER_OVERLAY - LACQUER_GI);
static_assert(std::to_underlying(PixelFormat::rgba32f) == LACQUER_RGBA32F);

/// The one error that takes no memory to report.
constexpr LacquerError out_of_memory{LACQUER_ERROR_LIMIT, "out of memory", "", "", 0, 0, "error: out of memory"};

LacquerError* internal_error(const char* message) {
  auto* error = new Error({.message = message});
  error->code = LACQUER_ERROR_INTERNAL;
  return error;
}

std::optional<ColorSpace> read_space(std::uint32_t space) {
  if (choice(space, LACQUER_USUAL_SPACE, LACQUER_SRGB, "colour space") == LACQUER_USUAL_SPACE) return std::nullopt;
  return space == LACQUER_SRGB ? ColorSpace::srgb : ColorSpace::linear;
}

AlphaMode read_alpha(std::uint32_t alpha) {
  return static_cast<AlphaMode>(choice(alpha, LACQUER_STRAIGHT, LACQUER_PREMULTIPLIED, "alpha mode"));
}

/// All but the pixels.
Image read_layout(const LacquerImage& image) {
  const auto format = static_cast<PixelFormat>(choice(image.format, LACQUER_RGBA8, LACQUER_RGBA32F, "pixel format"));
  const Size size{image.width, image.height};
  if (size.area() == 0) fail(Code::bad_value, {}, fmt::format("a {}x{} image is empty", size.width, size.height));
  if (std::max(size.width, size.height) > max_image_side)
    fail(Code::limit, {}, fmt::format("an image can have {} pixels a side", max_image_side));
  if (const std::size_t bytes = size.area() * bytes_per_pixel(format); image.bytes != bytes)
    fail(Code::bad_value, {},
         fmt::format("a {}x{} image of this format has {} bytes, not {}", size.width, size.height, bytes, image.bytes));
  GIVEN(image.pixels);
  const ColorSpace usual = format == PixelFormat::rgba8 ? ColorSpace::srgb : ColorSpace::linear;
  return {size, format, {read_space(image.space).value_or(usual), read_alpha(image.alpha)}};
}

}  // namespace

Error::Error(Diagnostic cause) : LacquerError{}, cause_(std::move(cause)), printed_(to_string(cause_)) {
  code = LACQUER_ERROR_IO + std::to_underlying(cause_.code);
  message = cause_.message.c_str();
  hint = cause_.hint.c_str();
  file = cause_.file.c_str();
  line = cause_.line;
  column = cause_.column;
  text = printed_.c_str();
}

LacquerError* current_error() noexcept {
  try {
    try {
      throw;
    } catch (Failure& failure) {
      return new Error(std::move(failure.diagnostic));
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& exception) {
      return internal_error(exception.what());
    } catch (...) {
      return internal_error("a callback threw an exception");
    }
  } catch (...) {
    return const_cast<LacquerError*>(&out_of_memory);
  }
}

void refuse_null(const char* name) { fail(Code::bad_value, {}, fmt::format("'{}' is null", name)); }

std::uint32_t choice(std::int64_t value, std::int64_t first, std::int64_t last, const char* name) {
  if (value < first || value > last) fail(Code::bad_value, {}, fmt::format("there is no {} {}", name, value));
  return value - first;
}

Phase read_phase(std::int32_t phase) { return static_cast<Phase>(choice(phase, LACQUER_GI, LACQUER_OVERLAY, "phase")); }

std::int32_t write_phase(Phase phase) { return LACQUER_GI + std::to_underlying(phase); }

Value read_value(const LacquerValue& value) {
  if (value.count == 0) return GIVEN(value.text);
  return std::vector<double>(std::from_range, std::span(GIVEN(value.numbers), value.count));
}

FrameTexture read_texture(const LacquerTexture& texture) {
  FrameTexture read(GIVEN(texture.texture), GIVEN(texture.view));
  if (texture.view_format != 0) read.format = static_cast<WGPUTextureFormat>(texture.view_format);
  read.space = read_space(texture.space);
  read.alpha = read_alpha(texture.alpha);
  read.opaque = texture.opaque != 0;
  return read;
}

Image read_image(const LacquerImage& image) {
  Image read = read_layout(image);
  read.pixels.assign_range(std::span(static_cast<const std::byte*>(image.pixels), image.bytes));
  return read;
}

Image blank_for(const LacquerImage& result, Size size) {
  Image blank = read_layout(result);
  if (blank.size != size)
    fail(Code::bad_value, {},
         fmt::format("the result must be {}x{}, not {}x{}", size.width, size.height, result.width, result.height));
  return blank;
}

void write_image(const Image& image, const LacquerImage& result) {
  std::memcpy(result.pixels, image.pixels.data(), result.bytes);
}

}  // namespace lacquer::c

std::uint32_t lacquer_api_abi() { return LACQUER_API_ABI; }

void lacquer_error_free(LacquerError* error) {
  if (error != &lacquer::c::out_of_memory) delete static_cast<lacquer::c::Error*>(error);
}
