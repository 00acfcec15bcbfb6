#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/tiffutils.h>
#include <lacquer/media/image_file.h>

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "media/icc.h"
#include "media/jpeg_file.h"
#include "media/metadata.h"
#include "media/png_file.h"
#include "media/tiff_file.h"
#include "media/webp_file.h"

namespace lacquer::media {
namespace {

using enum FileFormat;
using namespace std::string_view_literals;

/// For the formats that are read into memory whole: room for the largest picture, uncompressed.
constexpr std::size_t max_file_bytes = max_pixels * 16;

std::optional<FileFormat> recognize(std::string_view bytes) {
  constexpr std::pair<std::string_view, FileFormat> signatures[] = {
      {"\x89PNG\r\n\x1A\n", png}, {"\xFF\xD8\xFF", jpeg}, {"II*\0"sv, tiff}, {"MM\0*"sv, tiff}, {"II+\0"sv, tiff},
      {"MM\0+"sv, tiff},          {"v/1\x01", exr},       {"#?", radiance},  {"GIF8", gif}};
  for (const auto& [signature, format] : signatures)
    if (bytes.starts_with(signature)) return format;
  if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") return webp;
  return std::nullopt;
}

Depth depth_of(OIIO::TypeDesc type) {
  if (type == OIIO::TypeHalf) return Depth::float16;
  return type.is_floating_point() ? Depth::float32 : type.size() == 1 ? Depth::uint8 : Depth::uint16;
}

/// The run of a file's channels that makes the picture.
struct Layer {
  int first = 0;
  Channels channels;

  int end() const { return first + channels.count(); }
};

Layer find_layer(const OIIO::ImageSpec& spec, FileFormat format) {
  if (format != exr) {
    const bool grey = spec.nchannels < 3 || spec.alpha_channel == 1;
    return {.channels = {.grey = grey, .alpha = format == gif || spec.alpha_channel == (grey ? 1 : 3)}};
  }
  // Channels come sorted by layer, the unnamed one first, and in each layer as R, G, B, A.
  const auto is = [&](int index, std::string_view letter) {
    const std::string name = spec.channel_name(index);
    return equal_ignoring_case(std::string_view(name).substr(name.rfind('.') + 1), letter);
  };
  for (int i = 0; i < spec.nchannels; ++i)
    if (is(i, "R") && is(i + 1, "G") && is(i + 2, "B")) return {.first = i, .channels = {.alpha = is(i + 3, "A")}};
  return {.channels = {.grey = true, .alpha = is(1, "A")}};
}

class ImageReader {
 public:
  explicit ImageReader(const std::filesystem::path& path) : name_(path.string()) {}
  ImageReader(std::string_view bytes, std::string name) : name_(std::move(name)), bytes_(bytes) {
    if (const auto format = recognize(bytes); format != png && format != jpeg && format != webp)
      fail_in(Code::syntax, name_, "the data is not a PNG, JPEG or WebP image");
  }

  ImageFile read(const ReadOptions& options) {
    read_container();
    open(/*raw_inks=*/false);
    if (!is_cmyk_profile(icc_) || !read_inks()) {
      if (format_ != png) read_layer();
      if (!options.as_stored) read_profile();
    }
    note_further_frames();

    const Orientation orientation =
        Orientation::from_exif(options.as_stored ? 1 : spec_.get_int_attribute("Orientation"));
    make_upright(image_, orientation, scratch_);
    auto metadata = std::make_shared<Metadata>(format_, spec_, orientation);
    metadata->png_color_chunks = std::move(png_.color_chunks);
    description_.metadata = metadata;
    if (options.convert_to_srgb) {
      apply_profile();
      metadata->png_color_chunks.clear();
      for (const char* name : {"chromaticities", "colorInteropID"}) metadata->spec.erase_attribute(name);
    }
    return {std::move(image_), std::move(description_), std::move(warnings_)};
  }

 private:
  /// Enough to tell the format.
  std::string read_head() const {
    std::string head(16, '\0');
    head.resize(OIIO::Filesystem::is_regular(name_) ? OIIO::Filesystem::read_bytes(name_, head.data(), head.size())
                                                    : 0);
    return head.empty() ? read_file(name_, max_file_bytes) : head;  // Fails with the reason, if there is one.
  }

  /// Whatever has to be done before OpenImageIO opens the file.
  void read_container() {
    const std::string head = bytes_.empty() ? read_head() : bytes_.substr(0, 16);
    const std::optional<FileFormat> format = recognize(head);
    if (!format) {
      fail_in(Code::syntax, name_, head.empty() ? "the file is empty" : "the file is not an image that Lacquer reads",
              "images may be PNG, JPEG, WebP, TIFF, EXR, Radiance HDR or GIF");
    }
    format_ = *format;
    if (bytes_.empty() && (format_ == png || format_ == jpeg || format_ == webp))
      bytes_ = read_file(name_, max_file_bytes);

    if (format_ == png) {
      const Channels channels = decode_png(bytes_, name_, image_);
      description_ = {.depth = image_.format == PixelFormat::rgba8 ? Depth::uint8 : Depth::uint16,
                      .has_alpha = channels.alpha,
                      .grey = channels.grey};
      png_ = read_png_chunks(bytes_);
    } else if (format_ == jpeg) {
      if (const std::optional<Size> size = jpeg_size(bytes_)) checked_size(size->width, size->height, name_);
    } else if (format_ == gif && head.size() >= 10) {
      const auto byte = [&](int at) { return static_cast<unsigned char>(head[at]); };
      checked_size(byte(6) | byte(7) << 8, byte(8) | byte(9) << 8, name_);
    }
  }

  void open(bool raw_inks) {
    OIIO::ImageSpec config;
    config.attribute("oiio:UnassociatedAlpha", 1);
    config.attribute("oiio:RawColor", raw_inks ? 1 : 0);
    input_ = OIIO::ImageInput::create(library_name(format_));
    if (!input_) fail_in(Code::unsupported, name_, OIIO::geterror());
    if (!bytes_.empty()) input_->set_ioproxy(&proxy_.emplace(bytes_.data(), bytes_.size()));
    if (!input_->open(name_, spec_, config)) fail_damaged(name_, input_->geterror());
    if (const std::string exif = format_ == webp ? read_webp_exif(bytes_) : ""; exif.size() >= 16)
      OIIO::decode_exif(exif, spec_);
    if (spec_.deep || spec_.depth > 1) fail_in(Code::unsupported, name_, "deep and volume images cannot be read");
    size_ = checked_size(spec_.width, spec_.height, name_);
    if (const OIIO::ParamValue* icc = spec_.find_attribute("ICCProfile"))
      icc_.assign(static_cast<const char*>(icc->data()), icc->datasize());
  }

  /// Fills the image from a run of channels, packed.
  void decode(int first, int end) {
    OIIO::TypeDesc type = spec_.channelformat(first);
    for (int c = first; c < end; ++c) type = OIIO::TypeDesc::basetype_merge(type, spec_.channelformat(c));
    description_.depth = format_ == exr && type != OIIO::TypeHalf ? Depth::float32 : depth_of(type);
    reshape(image_, size_, pixel_format_for(description_.depth));
    // libjpeg fills in what is missing and only warns, which shows as an error left on a call that succeeded.
    const bool decoded = input_->read_image(0, 0, first, end, sample_type(image_.format), image_.pixels.data());
    if (!decoded || input_->has_error()) fail_damaged(name_, input_->geterror());
    if (format_ == tiff && spec_.get_string_attribute("compression") == "zip" && !tiff_strips_are_intact(name_))
      fail_damaged(name_, "a strip does not match its checksum");
  }

  void read_layer() {
    const Layer layer = find_layer(spec_, format_);
    decode(layer.first, layer.end());
    unpack(image_, layer.channels);

    description_.grey = layer.channels.grey;
    description_.has_alpha = layer.channels.alpha && (format_ != gif || !is_opaque(image_));
    if (format_ == exr ||
        (format_ == tiff && layer.channels.alpha && !spec_.get_int_attribute("oiio:UnassociatedAlpha")))
      description_.alpha = AlphaMode::premultiplied;
    description_.hdr = is_float(description_.depth);
    image_.encoding = {description_.hdr ? ColorSpace::linear : ColorSpace::srgb, description_.alpha};

    std::vector<std::string> unused = spec_.channelnames;
    unused.erase(unused.begin() + layer.first, unused.begin() + layer.end());
    if (!unused.empty()) warnings_.push_back("only colour and alpha are read, not the channels " + join(unused));
  }

  /// Reads CMYK through its profile. Without one, OpenImageIO's plain conversion is as good as any.
  bool read_inks() {
    if (format_ == jpeg) {
      reshape(image_, size_, PixelFormat::rgba8);
      if (!read_jpeg_inks(bytes_, image_)) return false;
    } else if (format_ == tiff && spec_.get_string_attribute("tiff:ColorSpace") == "CMYK") {
      open(/*raw_inks=*/true);
      decode(0, 4);
      if (spec_.nchannels > 4) warnings_.emplace_back("only the four inks are read, not alpha or spot colours");
    } else {
      return false;
    }
    if (apply_lookup_profile()) return true;
    open(/*raw_inks=*/false);
    return false;
  }

  bool apply_lookup_profile() {
    Conversion widen(image_.encoding.alpha, size_.area());
    widen.change_alpha(image_.encoding.alpha = AlphaMode::straight);
    widen.run(image_, PixelFormat::rgba32f, scratch_);
    if (!apply_icc(icc_, image_)) return false;
    image_.encoding.space = ColorSpace::srgb;
    description_.hdr = false;
    png_.color_chunks.clear();
    return true;
  }

  std::optional<ColorProfile> exr_profile() const {
    std::array<float, 8> stated;
    if (!spec_.getattribute("chromaticities", OIIO::TypeDesc(OIIO::TypeDesc::FLOAT, 8), stated.data())) return {};
    Chromaticities chromaticities;
    std::ranges::copy(stated, chromaticities.begin());
    return colorants_of(chromaticities).transform([](const Matrix& m) { return ColorProfile(exr, {}, m); });
  }

  void read_profile() {
    std::optional<ColorProfile> profile = format_ == exr ? exr_profile() : std::move(png_.profile);
    if (!profile && !icc_.empty()) {
      profile = profile_from_icc(icc_, format_);
      if (!profile && (is_cmyk_profile(icc_) || !apply_lookup_profile()))
        warnings_.emplace_back("the colour profile is damaged or does not suit the pixels, and is ignored");
    }
    if (!profile) return;

    description_.hdr = profile->transfer.hdr || (description_.hdr && profile->transfer.to_light.empty());
    image_.encoding.space = profile->working_space();
    Conversion conversion(image_.encoding.alpha, size_.area());
    profile->decode(conversion);
    const bool as_stored = profile->near_srgb_curve || format_ == exr;
    conversion.run(image_, as_stored ? image_.format : PixelFormat::rgba32f, scratch_);
    image_.encoding.alpha = conversion.alpha();
    description_.profile = std::make_shared<ColorProfile>(*std::move(profile));
  }

  void apply_profile() {
    const std::shared_ptr<const ColorProfile> profile = std::exchange(description_.profile, nullptr);
    if (!profile || profile->is_srgb()) return;
    Conversion conversion(image_.encoding.alpha, size_.area());
    profile->to_srgb(conversion, image_.encoding.space, image_.encoding.space);
    if (!description_.hdr) conversion.clamp(1);
    conversion.run(image_, image_.format, scratch_);
    image_.encoding.alpha = conversion.alpha();
  }

  void note_further_frames() {
    const bool more = png_.frames > 1 || input_->seek_subimage(1, 0);
    input_->geterror();  // Or OpenImageIO prints it.
    if (more) warnings_.emplace_back("the file has several frames, pages or parts; only the first is read");
  }

  std::string name_;
  std::string bytes_;
  std::optional<OIIO::Filesystem::IOMemReader> proxy_;
  FileFormat format_ = png;
  PngChunks png_;
  OIIO::ImageInput::unique_ptr input_;
  OIIO::ImageSpec spec_;
  Size size_;
  std::string icc_;

  Image image_;
  Image scratch_;
  Description description_;
  std::vector<std::string> warnings_;
};

}  // namespace

Result<ImageFile> read_image(const std::filesystem::path& path, const ReadOptions& options) {
  return capture([&] { return ImageReader(path).read(options); });
}

Result<ImageFile> decode_image(std::string_view bytes, const std::string& name, const ReadOptions& options) {
  return capture([&] { return ImageReader(bytes, name).read(options); });
}

}  // namespace lacquer::media
