#include "materials/texture_file.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "base/failure.h"
#include "base/text.h"
#include "materials/texture_levels.h"

namespace lacquer {
namespace {

using Kind = TextureData::Kind;

/// What opens a `.rmip` file. The numbers are little-endian. The levels follow, from the largest.
struct RmipHeader {
  std::array<char, 4> magic{};
  std::uint32_t version = 0;
  Size size;
  std::uint32_t levels = 0;
  std::uint32_t format = 0;
};

/// By the header's number: the format as colour, and as data.
constexpr std::pair<WGPUTextureFormat, WGPUTextureFormat> rmip_formats[] = {
    {WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_RGBA8Unorm},
    {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8Unorm},
    {WGPUTextureFormat_BC7RGBAUnormSrgb, WGPUTextureFormat_BC7RGBAUnorm},
    {WGPUTextureFormat_BC7RGBAUnorm, WGPUTextureFormat_BC7RGBAUnorm},
    {WGPUTextureFormat_BC5RGUnorm, WGPUTextureFormat_BC5RGUnorm},
    {WGPUTextureFormat_BC1RGBAUnormSrgb, WGPUTextureFormat_BC1RGBAUnorm},
    {WGPUTextureFormat_BC1RGBAUnorm, WGPUTextureFormat_BC1RGBAUnorm},
    {WGPUTextureFormat_BC3RGBAUnormSrgb, WGPUTextureFormat_BC3RGBAUnorm},
    {WGPUTextureFormat_BC3RGBAUnorm, WGPUTextureFormat_BC3RGBAUnorm},
    {WGPUTextureFormat_BC4RUnorm, WGPUTextureFormat_BC4RUnorm},
};

/// The texture that a header describes, with its levels still empty.
TextureData describe(const RmipHeader& header, TextureRole role, const std::string& path) {
  const auto [width, height] = header.size;
  if (header.version != 1 && header.version != 2)
    fail_in(Code::unsupported, path, fmt::format("the file is of version {}; only 1 and 2 are known", header.version));
  if (header.format >= std::size(rmip_formats))
    fail_in(Code::unsupported, path, fmt::format("the file is of format {}; only 0 to 9 are known", header.format));
  if (header.size.area() == 0 || std::max(width, height) > max_image_side)
    fail_in(Code::limit, path,
            fmt::format("the texture is {}x{}; a side must be from 1 to {}", width, height, max_image_side));

  const auto [as_color, as_data] = rmip_formats[header.format];
  TextureData texture{.size = header.size, .format = role == TextureRole::color ? as_color : as_data};
  if (is_compressed(texture.format) && (width % 4 != 0 || height % 4 != 0))
    fail_in(Code::unsupported, path,
            fmt::format("the texture is {}x{}, and WebGPU takes compressed ones only in multiples of 4", width, height),
            "resize it, or import it without compression");
  if (header.levels == 0 || header.levels > full_level_count(texture))
    fail_in(Code::syntax, path, fmt::format("a {}x{} texture cannot have {} levels", width, height, header.levels));
  texture.levels.resize(header.levels);
  return texture;
}

TextureData read_rmip(const std::string& path, TextureRole role) {
  std::error_code error;
  const std::uintmax_t file_bytes = std::filesystem::file_size(path, error);
  if (error) fail_in(Code::io, path, fmt::format("cannot read the file: {}", error.message()));
  std::ifstream stream(path, std::ios::binary);
  const auto read = [&](void* out, std::size_t bytes) {
    if (!stream.read(static_cast<char*>(out), static_cast<std::streamsize>(bytes)))
      fail_in(Code::io, path, "cannot read the file");
  };

  RmipHeader header;
  if (file_bytes >= sizeof header) read(&header, sizeof header);
  if (std::string_view(header.magic) != "RMIP") fail_in(Code::syntax, path, "the file has no RMIP header");
  TextureData texture = describe(header, role, path);

  std::uintmax_t expected = sizeof header;
  for (std::size_t level = 0; level < header.levels; ++level) expected += level_layout(texture, level).bytes();
  if (file_bytes != expected)
    fail_in(Code::syntax, path,
            fmt::format("the file has {} bytes, but its header calls for {}", file_bytes, expected));
  for (std::size_t level = 0; level < header.levels; ++level) {
    texture.levels[level].resize(level_layout(texture, level).bytes());
    read(texture.levels[level].data(), texture.levels[level].size());
  }
  return texture;
}

TextureRef texture_of(const Image& image, TextureRole role, Kind kind, const std::string& path) {
  const Result<TextureRef> texture = make_texture(image, role, kind);
  if (!texture) fail_in(texture.error().code, path, texture.error().message, texture.error().hint);
  return *texture;
}

}  // namespace

TextureRef read_texture(const std::string& path, TextureRole role, Kind kind, const LibraryDesc& library) {
  if (!to_lower(path).ends_with(".rmip")) return texture_of(*unwrap(Library(library).image(path)), role, kind, path);

  TextureData flat = read_rmip(path, role);
  if (kind == Kind::flat) return std::make_shared<const TextureData>(std::move(flat));
  if (is_compressed(flat.format))
    fail_in(Code::unsupported, path, "a compressed texture cannot be cut into a cube map, an array or a volume",
            "use an ordinary image");
  const ColorSpace space = flat.format == WGPUTextureFormat_RGBA8UnormSrgb ? ColorSpace::srgb : ColorSpace::linear;
  return texture_of({flat.size, PixelFormat::rgba8, {space}, std::move(flat.levels.front())}, role, kind, path);
}

const TextureRef& white_texture(Kind kind) {
  const auto white = [](Kind of) {
    return unwrap(make_texture({.size = {1, 1}, .pixels = std::vector(4, std::byte{255})}, TextureRole::color, of));
  };
  static const std::array textures{white(Kind::flat), white(Kind::cube), white(Kind::array), white(Kind::volume)};
  return textures[std::to_underlying(kind)];
}

}  // namespace lacquer
