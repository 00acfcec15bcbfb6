#include <OpenImageIO/imageio.h>
#include <lacquer/media/image_file.h>
#include <lcms2.h>
#include <turbojpeg.h>

#include <random>

#include "media/fixture_test.h"
#include "media/icc.h"
#include "media/metadata.h"

namespace lacquer::media {
namespace {

using namespace std::string_literals;

constexpr const char* extensions[] = {"png", "jpg", "webp", "tif", "exr", "hdr"};

std::string big_endian(std::initializer_list<std::uint32_t> numbers) {
  std::string bytes;
  for (const std::uint32_t number : numbers)
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

std::string chunk(const std::string& type, const std::string& data) {
  std::uint32_t crc = ~0u;
  for (const unsigned char byte : type + data) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return big_endian({static_cast<std::uint32_t>(data.size())}) + type + data + big_endian({~crc});
}

/// A PNG file of short, uncompressed `rows`, each led by its filter byte.
std::string png_file(Size size, char bits, char color_type, const std::string& rows, const std::string& chunks = "") {
  std::uint32_t a = 1;
  std::uint32_t b = 0;
  for (const unsigned char byte : rows) b = (b + (a = (a + byte) % 65521)) % 65521;
  const auto length = static_cast<char>(rows.size());
  const std::string zlib =
      "\x78\1\1"s + length + '\0' + static_cast<char>(~length) + '\xFF' + rows + big_endian({b << 16 | a});
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", big_endian({size.width, size.height}) + bits + color_type + "\0\0\0"s) +
         chunks + chunk("IDAT", zlib) + chunk("IEND", "");
}

std::string saved(cmsHPROFILE profile) {
  std::string icc(1 << 16, '\0');
  cmsUInt32Number size = icc.size();
  EXPECT_TRUE(cmsSaveProfileToMem(IccHandle(profile).get(), icc.data(), &size));
  return icc.substr(0, big_endian_at(icc, 0));
}

std::string gamma_icc(double gamma, bool grey = false) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE p3{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
  const Handle<cmsToneCurve, cmsFreeToneCurve> curve(cmsBuildGamma(nullptr, gamma));
  cmsToneCurve* curves[] = {curve.get(), curve.get(), curve.get()};
  return saved(grey ? cmsCreateGrayProfile(cmsD50_xyY(), curve.get()) : cmsCreateRGBProfile(&white, &p3, curves));
}

/// A press whose only inks that show are black, and a cyan that comes out red: no plain formula gives that.
std::string odd_press_icc() {
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.1);
  cmsSetDeviceClass(profile, cmsSigInputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  const cmsCIELab paper{100, 0, 0}, red{54.29, 80.81, 69.89}, black{0, 0, 0};
  cmsUInt16Number table[16 * 3];
  for (int i = 0; i < 16; ++i) cmsFloat2LabEncodedV2(table + 3 * i, i & 1 ? &black : i & 8 ? &red : &paper);
  const Handle<cmsPipeline, cmsPipelineFree> pipeline(cmsPipelineAlloc(nullptr, 4, 3));
  cmsPipelineInsertStage(pipeline.get(), cmsAT_END, cmsStageAllocToneCurves(nullptr, 4, nullptr));
  cmsPipelineInsertStage(pipeline.get(), cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, table));
  cmsPipelineInsertStage(pipeline.get(), cmsAT_END, cmsStageAllocToneCurves(nullptr, 3, nullptr));
  cmsWriteTag(profile, cmsSigAToB0Tag, pipeline.get());
  return saved(profile);
}

Curve power(double exponent) {
  return [=](double x) { return std::pow(x, exponent); };
}

OIIO::ImageSpec with_icc(OIIO::ImageSpec spec, const std::string& icc) {
  spec.attribute("ICCProfile", OIIO::TypeDesc(OIIO::TypeDesc::UINT8, static_cast<int>(icc.size())), icc.data());
  return spec;
}

class ImageFiles : public MediaTest {
 protected:
  ImageFile read(std::string_view name, ReadOptions options = {}) { return unwrap(read_image(folder / name, options)); }
  void write(std::string_view name, const ImageFile& file, WriteOptions options = {}) {
    unwrap(write_image(folder / name, file.image, file.description, options));
  }
  void copy(std::string_view from, std::string_view to) { write(to, read(from)); }

  /// Writes a file with OpenImageIO alone, repeating `samples` to fill it.
  void make(std::string_view name, const OIIO::ImageSpec& spec, std::vector<float> samples) {
    for (std::size_t i = 0; samples.size() < spec.image_pixels() * spec.nchannels; ++i) samples.push_back(samples[i]);
    const auto output = OIIO::ImageOutput::create(std::string(name));
    ASSERT_TRUE(output->open((folder / name).string(), spec) && output->write_image(OIIO::TypeFloat, samples.data()));
  }
  OIIO::ImageSpec spec_of(std::string_view name) { return OIIO::ImageInput::open((folder / name).string())->spec(); }

  /// Random samples, with transparent pixels among them, in any of FFmpeg's formats.
  void make_noise(std::string_view name, std::string_view pixel_format, std::string_view options = "") {
    std::mt19937 random(1);
    std::string bytes(21 * 67 * 8, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 24 >= 22 ? 0 : random());
    folder.write("noise.raw", bytes);
    ffmpeg(fmt::format("-f rawvideo -pix_fmt rgba64le -s 21x67 -i noise.raw -pix_fmt {} {} {}", pixel_format, options,
                       name));
  }
  std::string decoded(std::string_view name, std::string_view options = "") {
    return ffmpeg(fmt::format("-i {} {} -f rawvideo -", name, options));
  }

  /// The first pixel as light in the primaries of sRGB.
  Rgba light_of(std::string_view name) {
    const Image image = read(name, {.convert_to_srgb = true}).image;
    return image.encoding.space == ColorSpace::srgb ? mapped(pixel_at(image), srgb_to_linear) : pixel_at(image);
  }
};

TEST(Formats, KindsGoByExtension) {
  EXPECT_EQ(file_kind("a/b.JPeG"), FileKind::image);
  EXPECT_EQ(file_kind("b.Gif"), FileKind::video);
  EXPECT_EQ(file_kind("b.avi"), FileKind::video);
  EXPECT_EQ(file_kind("b.png.txt"), FileKind::other);
  EXPECT_TRUE(fails_with(output_format("a.avi"), "a.avi: error: cannot write '.avi' files"));
  EXPECT_TRUE(fails_with(output_format("png"), "no extension"));
}

TEST(Formats, OutputsKeepTheDepthThatTheyCan) {
  using enum PixelFormat;
  const Description deep{.depth = Depth::uint16};
  const Description half{.depth = Depth::float16, .hdr = true, .alpha = AlphaMode::premultiplied};
  const Encoding display{.space = ColorSpace::srgb};
  const Encoding scene{.alpha = AlphaMode::premultiplied};
  const std::tuple<const char*, Description, PixelFormat, Encoding, bool> cases[] = {
      {"a.PNG", {}, rgba8, display, false},     {"a.png", deep, rgba32f, display, false},
      {"a.jpg", deep, rgba8, display, false},   {"a.exr", {}, rgba16f, scene, true},
      {"a.exr", deep, rgba32f, scene, true},    {"a.tif", half, rgba16f, scene, true},
      {"a.png", half, rgba32f, display, false}, {"a.hdr", half, rgba32f, scene, true},
      {"a.mp4", half, rgba8, display, false}};
  for (const auto& [name, source, format, encoding, hdr] : cases) {
    const OutputFormat output = unwrap(output_format(name, source));
    EXPECT_EQ(std::tie(output.format, output.encoding, output.hdr), std::tie(format, encoding, hdr)) << name;
  }
}

TEST_F(ImageFiles, ACopyHasTheSameSamples) {
  const std::array<const char*, 3> cases[] = {{"png", "gray", ""},       {"png", "ya8", ""},
                                              {"png", "rgb24", ""},      {"png", "rgba", "-flags +ildct"},
                                              {"png", "gray16be", ""},   {"png", "ya16be", ""},
                                              {"png", "rgb48be", ""},    {"png", "rgba64be", ""},
                                              {"tif", "gray", ""},       {"tif", "ya8", ""},
                                              {"tif", "rgba", ""},       {"tif", "rgba64le", ""},
                                              {"exr", "gbrapf32le", ""}, {"exr", "gbrpf32le", "-format half"},
                                              {"exr", "grayf32le", ""},  {"hdr", "gbrpf32le", ""}};
  for (const auto& [extension, pixel_format, options] : cases) {
    SCOPED_TRACE(fmt::format("{} {}", extension, pixel_format));
    const std::string in = "in."s + extension;
    const std::string out = "out."s + extension;
    make_noise(in, pixel_format, options);
    const ImageFile file = read(in);
    const OutputFormat wanted = unwrap(output_format(out, file.description));
    EXPECT_EQ(wanted.format, file.image.format);
    EXPECT_TRUE(wanted.encoding == file.image.encoding || !file.description.has_alpha);
    write(out, file);
    EXPECT_TRUE(decoded(in) == decoded(out));
  }
}

TEST_F(ImageFiles, WebpIsLosslessEvenUnderTransparency) {
  make_noise("in.png", "rgba");
  copy("in.png", "out.webp");
  EXPECT_TRUE(decoded("out.webp", "-pix_fmt rgba") == decoded("in.png"));
  EXPECT_EQ(read("out.webp").image.pixels, read("in.png").image.pixels);
  write("small.webp", read("in.png"), {.quality = 50});
  EXPECT_LT(contents_of(folder / "small.webp").size(), contents_of(folder / "out.webp").size());
}

TEST_F(ImageFiles, ReadsPackedPalettedAndKeyedPng) {
  const std::tuple<std::string, Rgba, Rgba> cases[] = {
      {png_file({2, 1}, 2, 0, "\0\x70"s), {1 / 3.f, 1 / 3.f, 1 / 3.f, 1}, {1, 1, 1, 1}},
      {png_file({2, 1}, 8, 0, "\0\x33\xFF"s, chunk("tRNS", "\0\x33"s)), {0.2, 0.2, 0.2, 0}, {1, 1, 1, 1}},
      {png_file({2, 1}, 1, 3, "\0\x40"s, chunk("PLTE", "\xFF\0\0\0\0\xFF"s) + chunk("tRNS", "3")),
       {1, 0, 0, 0.2},
       {0, 0, 1, 1}},
      {png_file({2, 1}, 16, 0, "\0\0\1\xFF\xFF"s), {1 / 65535.f, 1 / 65535.f, 1 / 65535.f, 1}, {1, 1, 1, 1}}};
  for (const auto& [bytes, left, right] : cases) {
    folder.write("a.png", bytes);
    EXPECT_TRUE(is_near(pixel_at(read("a.png").image, 0), left, 1e-7));
    EXPECT_TRUE(is_near(pixel_at(read("a.png").image, 1), right, 1e-7));
  }
}

TEST_F(ImageFiles, ChannelsAreAddedOnlyWhenTheResultNeedsThem) {
  const std::tuple<Description, Rgba, const char*> cases[] = {{{.grey = true}, {0.5, 0.5, 0.5, 1}, "gray"},
                                                              {{.grey = true}, {0.5, 0.5, 0.5, 0.5}, "ya8"},
                                                              {{.grey = true}, {0.5, 0.5, 0.6, 0.9995}, "rgb24"},
                                                              {{}, {0.5, 0.5, 0.5, 0.5}, "rgba"},
                                                              {{.has_alpha = true}, {0.5, 0.5, 0.5, 1}, "rgba"}};
  for (const auto& [source, color, pixel_format] : cases) {
    write("a.png", {filled({3, 3}, color), source});
    EXPECT_EQ(ffprobe("stream=pix_fmt", "a.png"), pixel_format);
  }
}

TEST_F(ImageFiles, FormatsWithoutAlphaCompositeOverTheBackground) {
  write("a.jpg", {filled({8, 8}, {1, 0, 0, 0.25})}, {.background = {0, 0, 1}});
  EXPECT_TRUE(is_near(pixel_at(read("a.jpg").image), {0.25, 0, 0.75, 1}, 2.0 / 255));
  EXPECT_EQ(ffprobe("stream=pix_fmt", "a.jpg"), "yuvj444p");
  write("a.hdr", {filled({8, 8}, {8, -1, 4, 0.25}, {})});
  EXPECT_TRUE(is_near(pixel_at(read("a.hdr").image), {2, 0, 1, 1}, 0.02));
}

TEST_F(ImageFiles, PremultipliedFilesKeepTheirForm) {
  for (const std::string extension : {"tif", "exr"}) {
    make("in." + extension, {4, 4, 4, OIIO::TypeUInt8}, {0.2, 0.4, 0, 0.4});
    copy("in." + extension, "out." + extension);
    EXPECT_EQ(read("out." + extension).image.encoding.alpha, AlphaMode::premultiplied);
    EXPECT_EQ(read("out." + extension).image.pixels, read("in." + extension).image.pixels);
  }
  copy("in.tif", "out.png");
  EXPECT_TRUE(is_near(pixel_at(read("out.png").image), {0.5, 1, 0, 0.4}, 1.0 / 255));
}

TEST_F(ImageFiles, OrientationIsAppliedOnce) {
  for (std::uint32_t tag = 1; tag <= 8; ++tag) {
    const std::string exif = "MM\0*\0\0\0\x08\0\1"s + big_endian({0x01120003, 1, tag << 16, 0});
    folder.write("in.png", png_file({3, 2}, 8, 0, "\0abc\0def"s, chunk("eXIf", exif)));
    copy("in.png", "out.png");
    constexpr const char* upright[] = {"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"};
    EXPECT_EQ(decoded("out.png"), upright[tag - 1]);
    EXPECT_EQ(read("out.png").image.size.width, tag < 5 ? 3 : 2);
  }
}

TEST_F(ImageFiles, MetadataIsCarried) {
  OIIO::ImageSpec spec(8, 4, 3, OIIO::TypeUInt8);
  spec["Orientation"] = 6;
  spec["Make"] = "Pinhole";
  spec["Exif:FocalLength"] = 35.0f;
  spec["XResolution"] = 300.0f;
  spec["YResolution"] = 300.0f;
  spec["ResolutionUnit"] = "in";
  make("in.jpg", spec, {0.5});
  for (const std::string name : {"a.jpg", "a.png", "a.tif", "a.webp", "a.exr"}) {
    SCOPED_TRACE(name);
    copy("in.jpg", name);
    const OIIO::ImageSpec out = read(name).description.metadata->spec;
    EXPECT_EQ(out.width, 4);
    EXPECT_EQ(read(name).image.size.width, 4);
    EXPECT_EQ(out.get_string_attribute("Make"), "Pinhole");
    EXPECT_EQ(out.get_float_attribute("Exif:FocalLength"), 35);
    EXPECT_NEAR(out.get_float_attribute("XResolution"), 300, 0.1);
  }
}

TEST_F(ImageFiles, MetadataThatAFormatCannotHoldDoesNotStopIt) {
  std::string texts;
  for (const std::string key : {"Description", "Author", "Copyright", "Software", "Keywords", "workflow"})
    texts += chunk("tEXt", key + '\0' + std::string(key.size() * 7000, 'x'));
  folder.write("wordy.png", png_file({1, 1}, 8, 0, "\0a"s, texts));
  OIIO::ImageSpec spec(1, 1, 1, OIIO::TypeHalf);
  spec.attribute(std::string(100, 'k'), "long name");
  spec.attribute(" ", "blank name");
  make("wordy.exr", spec, {1});
  for (const char* name : {"wordy.exr", "wordy.png"}) {
    for (const std::string extension : extensions) {
      copy(name, "out." + extension);
      EXPECT_EQ(read("out." + extension).image.size.width, 1) << name << " to " << extension;
    }
  }
  EXPECT_TRUE(contents_of(folder / "out.png").contains(std::string(56000, 'x')));
}

TEST_F(ImageFiles, ExrKeepsItsWindowsAndNamesWhatIsLeftOut) {
  OIIO::ImageSpec spec(OIIO::ROI(3, 7, -2, 4, 0, 1, 0, 5), OIIO::TypeHalf);
  spec.set_roi_full({0, 16, 0, 9});
  spec.channelnames = {"ao.X", "beauty.R", "beauty.G", "beauty.B", "depth.Z"};
  make("in.exr", spec, {9, 1, 2, 3, 9});
  const ImageFile file = read("in.exr");
  EXPECT_TRUE(is_near(pixel_at(file.image), {1, 2, 3, 1}, 0));
  EXPECT_TRUE(file.warnings.at(0).ends_with("ao.X, depth.Z"));
  for (const std::string extension : extensions) write("out." + extension, file);
  EXPECT_EQ(spec_of("out.exr").y, -2);
  EXPECT_EQ(spec_of("out.exr").full_width, 16);
}

TEST_F(ImageFiles, FurtherFramesAreReported) {
  for (const std::string name : {"a.gif", "a.apng", "a.webp"}) {
    ffmpeg("-f lavfi -i testsrc=s=16x16:r=5:d=1 " + name);
    EXPECT_EQ(read(name).warnings.size(), 1) << name;
  }
}

TEST_F(ImageFiles, EveryProfileSurvivesEveryFormat) {
  const Rgba stored{0.6, 0.4, 0.2, 1};
  const std::vector<float> rgb{0.6, 0.4, 0.2};
  const std::string row = "\0\x99\x66\x33"s;
  const std::string p3 = chunk("cHRM", big_endian({31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000}));
  folder.write("linear.png", png_file({1, 1}, 8, 2, row, chunk("gAMA", big_endian({100000}))));
  folder.write("chrm.png", png_file({1, 1}, 8, 2, row, chunk("gAMA", big_endian({45455})) + p3));
  folder.write("srgb.png", png_file({1, 1}, 8, 2, row, chunk("sRGB", "\0"s) + chunk("gAMA", big_endian({45455}))));
  folder.write("cicp.png", png_file({1, 1}, 8, 2, row, chunk("cICP", "\x0C\x0D\0\1"s)));
  make("near.png", with_icc({8, 8, 3, OIIO::TypeUInt8}, gamma_icc(2.2)), rgb);
  make("near.jpg", with_icc({8, 8, 3, OIIO::TypeUInt8}, gamma_icc(2.2)), rgb);
  make("near.webp", with_icc({8, 8, 3, OIIO::TypeUInt8}, gamma_icc(2.2)), rgb);
  make("far.tif", with_icc({8, 8, 3, OIIO::TypeUInt16}, gamma_icc(1.5)), rgb);
  make("float.tif", with_icc({8, 8, 3, OIIO::TypeFloat}, gamma_icc(1)), rgb);
  make("grey.png", with_icc({8, 8, 1, OIIO::TypeUInt8}, gamma_icc(2.2, true)), {0.2});
  OIIO::ImageSpec exr(8, 8, 3, OIIO::TypeFloat);
  const float bt2020[] = {0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.3290};
  exr.attribute("chromaticities", OIIO::TypeDesc(OIIO::TypeDesc::FLOAT, 8), bt2020);
  make("wide.exr", exr, rgb);

  const std::pair<std::string, Rgba> cases[] = {{"linear.png", stored},
                                                {"chrm.png", mapped(stored, power(2.2), from_p3)},
                                                {"srgb.png", mapped(stored, srgb_to_linear)},
                                                {"cicp.png", mapped(stored, srgb_to_linear, from_p3)},
                                                {"near.png", mapped(stored, power(2.2), from_p3)},
                                                {"near.jpg", mapped(stored, power(2.2), from_p3)},
                                                {"near.webp", mapped(stored, power(2.2), from_p3)},
                                                {"far.tif", mapped(stored, power(1.5), from_p3)},
                                                {"float.tif", mapped(stored, power(1), from_p3)},
                                                {"grey.png", mapped({0.2, 0.2, 0.2, 1}, power(2.2))},
                                                {"wide.exr", mapped(stored, power(1), from_bt2020)}};
  for (const auto& [in, light] : cases) {
    EXPECT_TRUE(is_near(light_of(in), light, 0.004)) << in;
    for (const std::string extension : extensions) {
      copy(in, "out." + extension);
      EXPECT_TRUE(is_near(light_of("out." + extension), light, 0.008)) << in << " to " << extension;
    }
    if (in.ends_with("png") || in.ends_with("tif")) {
      const std::string out = "out" + in.substr(in.size() - 4);
      EXPECT_TRUE(read(in).image.pixels == read(out).image.pixels) << in;
    }
  }
  copy("near.png", "out.jpg");
  EXPECT_TRUE(contents_of(folder / "out.jpg").contains(read("near.png").description.profile->icc));
}

TEST_F(ImageFiles, SixteenBitsSurviveAnOddCurve) {
  std::vector<float> ramp(65536 * 3);
  for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<float>(i % 65536) / 65535;
  make("icc.png", with_icc({256, 256, 3, OIIO::TypeUInt16}, gamma_icc(1.8)), ramp);
  const std::string bytes = contents_of(folder / "icc.png");
  folder.write("pq.png", std::string(bytes).insert(33, chunk("cICP", "\x09\x10\0\1"s)));
  for (const char* name : {"icc.png", "pq.png"}) {
    EXPECT_EQ(read(name).image.encoding.space, ColorSpace::linear);
    copy(name, "out.png");
    EXPECT_TRUE(decoded(name) == decoded("out.png")) << name;
  }
  EXPECT_TRUE(read("out.png").description.hdr);
  EXPECT_NEAR(pixel_at(read("out.png").image, 255, 255)[2], 10000.0 / 203, 0.01);
}

TEST_F(ImageFiles, CmykGoesThroughItsProfile) {
  std::string icc = odd_press_icc();
  for (const bool tagged : {false, true}) {
    const Handle<void, tj3Destroy> encoder(tj3Init(TJINIT_COMPRESS));
    tj3Set(encoder.get(), TJPARAM_QUALITY, 100);
    tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    if (tagged) tj3SetICCProfile(encoder.get(), reinterpret_cast<unsigned char*>(icc.data()), icc.size());
    const unsigned char inverted_cyan[] = {0, 255, 255, 255};
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    ASSERT_EQ(tj3Compress8(encoder.get(), inverted_cyan, 1, 0, 1, TJPF_CMYK, &bytes, &size), 0);
    folder.write("a.jpg", {reinterpret_cast<char*>(Handle<unsigned char, tj3Free>(bytes).get()), size});
    OIIO::ImageSpec spec(2, 2, 3, OIIO::TypeUInt8);
    spec["tiff:ColorSpace"] = "CMYK";
    make("a.tif", tagged ? with_icc(spec, icc) : spec, {0, 1, 1});
    for (const char* name : {"a.jpg", "a.tif"})
      EXPECT_TRUE(is_near(light_of(name), tagged ? Rgba{1, 0, 0, 1} : Rgba{0, 1, 1, 1}, 0.02)) << name;
  }
}

TEST_F(ImageFiles, CutFilesAreErrors) {
  make_noise("in.png", "rgba");
  ffmpeg("-i in.png whole.gif");
  for (const std::string extension : extensions) copy("in.png", "whole." + extension);
  for (const std::string extension : {"png", "jpg", "webp", "tif", "exr", "hdr", "gif"}) {
    const std::string bytes = contents_of(folder / ("whole." + extension));
    for (std::size_t length = 0; length < bytes.size() * 9 / 10; length += 1 + length / 8) {
      const auto path = folder.write("cut." + extension, bytes.substr(0, length));
      EXPECT_TRUE(fails_with(read_image(path), path.string() + ": error:")) << extension << " at " << length;
    }
  }
}

TEST_F(ImageFiles, DamageInsideAFileIsAnError) {
  make_noise("in.png", "rgba");
  write("a.tif", {read("in.png").image, {.depth = Depth::uint16}});  // Deep, so that it has checksums.
  for (const std::string name : {"a.png", "a.jpg", "a.exr"}) copy("in.png", name);
  for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.exr"}) {
    std::string bytes = contents_of(folder / name);
    folder.write(name, bytes.replace(bytes.size() * 2 / 3, 4, "\xFF\xD3\xFF\xD5"));
    EXPECT_TRUE(fails_with(read_image(folder / name), "damaged")) << name;
  }
  EXPECT_TRUE(fails_with(read_image(folder.write("short.png", png_file({9, 9}, 8, 0, "\0a"s))), "damaged"));
  EXPECT_TRUE(fails_with(read_image(folder / "absent.png"), "absent.png: error: cannot read"));
}

TEST_F(ImageFiles, HugePicturesAreRefusedFromTheHeader) {
  write("a.jpg", {filled({8, 8}, {0, 0, 0, 1})});
  std::string jpeg = contents_of(folder / "a.jpg");
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xF0\0\xF0\0"s);
  for (const std::string& bytes : {png_file({16385, 1}, 8, 0, "\0"s), png_file({16000, 16000}, 8, 0, "\0"s), jpeg,
                                   "GIF89a\xFF\xFF\xFF\xFF"s, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 9\n"s})
    EXPECT_TRUE(fails_with(read_image(folder.write("huge", bytes)), "the limit is 16384 pixels a side"));
}

TEST_F(ImageFiles, NamesAreOnlyNames) {
  const ImageFile file{filled({8, 8}, {1, 1, 1, 1})};
  for (const std::string stem : {"-a", "'\"{}", "%04d#@", "a.null?RES=4x4&b", "<UDIM>", "größe 写真"}) {
    for (const std::string extension : extensions) {
      const std::string name = fmt::format("{}.{}", stem, extension);
      write(name, file);
      std::filesystem::rename(folder / name, folder / (stem + ".jpeg"));
      EXPECT_TRUE(is_near(pixel_at(read(stem + ".jpeg").image), {1, 1, 1, 1}, 0.01)) << name;
    }
  }
}

TEST_F(ImageFiles, AFailedWriteLeavesTheOldFile) {
  make_noise("in.png", "rgba");
  const ImageFile file = read("in.png");
  for (const std::string extension : extensions) {
    const auto path = folder.write("out." + extension, "old");
    const Result<> result = (FullDisk(200), write_image(path, file.image));
    EXPECT_TRUE(fails_with(result, path.string() + ": error: cannot write"));
    EXPECT_EQ(contents_of(path), "old");
  }
  EXPECT_TRUE(fails_with(write_image(folder / "a.png", {.size = {2, 2}}), "needs 16 bytes"));
  EXPECT_TRUE(fails_with(write_image(folder / "a.jpg", file.image, {}, {.quality = 0}), "from 1 to 100"));
}

}  // namespace
}  // namespace lacquer::media
