#include <lacquer/media/image_file.h>
#include <lacquer/media/video_reader.h>

#include <set>
#include <sstream>
#include <thread>

#include "media/fixture_test.h"

namespace lacquer::media {
namespace {

constexpr std::string_view pattern = "-f lavfi -i testsrc2=s=64x48:r=25:d=1";
constexpr std::string_view tone = "-f lavfi -i sine=440:d=1:r=48000";

Result<Flow> pass_through(const FrameInfo&, const Image& in, Image& out) {
  out = in;
  return Flow::proceed;
}

FrameCallback paint(Rgba color) {
  return [=](const FrameInfo&, const Image&, Image& out) {
    out = filled(out.size, color);
    return Flow::proceed;
  };
}

std::vector<double> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<double>(stream), {}};
}

double mean_difference(std::string_view a, std::string_view b) {
  EXPECT_EQ(a.size(), b.size());
  double sum = 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    sum += std::abs(static_cast<unsigned char>(a[i]) - static_cast<unsigned char>(b[i]));
  return sum / static_cast<double>(a.size());
}

std::string_view bytes_of(const Image& image) { return {view_as<char>(image).data(), image.pixels.size()}; }

class Videos : public MediaTest {
 protected:
  using Seen = std::vector<std::pair<FrameInfo, Image>>;

  void make(std::string_view options) { ffmpeg(fmt::format("{} {}", pattern, options)); }
  void make_with_sound(std::string_view options) { make(fmt::format("{} {}", tone, options)); }

  /// One frame whose samples of Y', Cb and Cr are all as given.
  void make_flat(std::string_view name, std::string_view size, int bits, std::array<int, 3> ycbcr,
                 std::string_view tags) {
    ffmpeg(fmt::format(
        "-f lavfi -i nullsrc=s={},format=yuv420p{},lutyuv={}:{}:{},setparams={} -frames 1 -c:v ffv1 -color_range {} {}",
        size, bits == 10 ? "10le" : "", ycbcr[0], ycbcr[1], ycbcr[2], tags, tags.ends_with("pc") ? "pc" : "tv", name));
  }

  VideoJob job(std::string_view from, std::string_view to, FrameRange frames = {}) {
    return {.source = folder / from, .output = folder / to, .frames = frames};
  }
  VideoJob blank_job(std::string_view to, Size size = {32, 32}, double rate = 25, std::size_t count = 5) {
    return {.source = VideoInfo{.size = size, .frame_rate = rate, .frame_count = count}, .output = folder / to};
  }
  VideoReport copy(std::string_view from, std::string_view to, FrameRange frames = {}) {
    return unwrap(process_video(job(from, to, frames), pass_through));
  }
  Seen frames_of(const VideoJob& job) {
    Seen seen;
    unwrap(process_video(job, [&](const FrameInfo& frame, const Image& in, Image& out) {
      seen.emplace_back(frame, in);
      return pass_through(frame, in, out);
    }));
    return seen;
  }
  Image first_frame(std::string_view name) { return frames_of(job(name, "frame.png")).at(0).second; }

  /// As a player shows it. Left to itself, the ffmpeg program takes chroma to be centred whatever the file says.
  std::string shown(std::string_view name, std::string_view input_options = "") {
    return ffmpeg(
        fmt::format("{} -i {} -fps_mode passthrough -vf "
                    "scale=in_chroma_loc=left:flags=bicubic+accurate_rnd+full_chroma_int -pix_fmt rgba -f rawvideo -",
                    input_options, name));
  }
  Rgba first_pixel_shown(std::string_view name, std::string_view input_options = "") {
    const std::string bytes = shown(name, input_options);
    Rgba pixel;
    for (int c = 0; c < 4; ++c) pixel[c] = static_cast<float>(static_cast<unsigned char>(bytes.at(c))) / 255;
    return pixel;
  }
  std::string sound_of(std::string_view name) { return ffmpeg(fmt::format("-i {} -map 0:a -c copy -f data -", name)); }
};

TEST_F(Videos, PicturesAndSoundReachEveryContainer) {
  make_with_sound("-metadata title=Tone in.mp4");
  // Chroma that goes to RGB and back loses a little on such sharp, saturated edges, whatever does it.
  ffmpeg(
      "-i in.mp4 -vf format=rgba,format=yuv420p -sws_flags accurate_rnd+full_chroma_int -crf 18 -preset veryfast "
      "rival.mp4");
  const double rival_error = mean_difference(shown("rival.mp4"), shown("in.mp4"));
  const VideoInfo info = unwrap(probe_video(folder / "in.mp4"));
  EXPECT_EQ(std::tuple(info.size, info.frame_rate, info.frame_count), std::tuple(Size{64, 48}, 25, 25));
  for (const auto& [name, codecs] : {std::pair("a.mp4", "h264 aac"),
                                     {"a.MOV", "h264 aac"},
                                     {"a.mkv", "h264 aac"},
                                     {"a.webm", "vp9 opus"},
                                     {"a.gif", "gif"}}) {
    SCOPED_TRACE(name);
    const VideoReport report = copy("in.mp4", name);
    EXPECT_EQ(report.frames_written, 25);
    EXPECT_EQ(report.warnings.size(), codecs == std::string_view("gif"));
    EXPECT_EQ(ffprobe("stream=codec_name", name, "''"), codecs);
    EXPECT_NEAR(std::stod(ffprobe("format=duration", name)), 1, 0.03);
    EXPECT_LT(mean_difference(shown(name), shown("in.mp4")), 1.1 * rival_error);
  }
  EXPECT_TRUE(sound_of("a.mp4") == sound_of("in.mp4"));
  EXPECT_EQ(ffprobe("format_tags=title", "a.mkv"), "Tone");
}

TEST_F(Videos, SoundStaysInStepWhenEncodedAgain) {
  // Silent until 0.5 s, in a file whose picture starts at 0.2 s.
  ffmpeg(
      fmt::format("-itsoffset 0.2 {} -f lavfi -i 'aevalsrc=gte(t\\,0.5)*cos(2000*t):d=1:s=22050:c=5.1(side)' -fps_mode "
                  "passthrough -c:a pcm_s16le in.mkv",
                  pattern));
  for (const std::string name : {"a.mp4", "a.webm", "a.mov"}) {
    for (const std::size_t begin : {0, 5}) {
      copy("in.mkv", name, {.begin = begin});
      const std::string samples =
          ffmpeg("-copyts -i " + name +
                 " -af aresample=8000:async=1:min_comp=0.0001:min_hard_comp=0.001:first_pts=0 -ac 1 -f s8 -");
      const auto onset = std::ranges::find_if(samples, [](signed char sample) { return std::abs(sample) > 32; });
      const double picture = numbers_in(ffprobe("frame=pts_time", name)).at(0);
      EXPECT_NEAR((onset - samples.begin()) / 8000.0 - picture, 0.3 - begin / 25.0, 0.005) << name << begin;
    }
  }
}

TEST_F(Videos, SoundWithRepeatedTimesIsKept) {
  make_with_sound("-c:a aac -bsf:a 'setts=ts=if(eq(N\\,9)\\,PREV_OUTPTS\\,PTS)' in.mkv");
  copy("in.mkv", "a.mp4");
  EXPECT_EQ(ffprobe("packet=size", "a.mp4", "a"), ffprobe("packet=size", "in.mkv", "a"));
}

TEST_F(Videos, VariableTimingIsKept) {
  make("-vf 'select=not(mod(n\\,7))+eq(n\\,1)+eq(n\\,9)' -fps_mode passthrough in.mkv");
  const std::vector<double> times{0, 0.04, 0.28, 0.36, 0.56, 0.84};
  for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
    const Seen seen = frames_of(job("in.mkv", name));
    ASSERT_EQ(seen.size(), times.size());
    for (std::size_t i = 0; i < times.size(); ++i) EXPECT_DOUBLE_EQ(seen[i].first.time, times[i]);
    EXPECT_DOUBLE_EQ(seen[1].first.duration, 0.24);
    EXPECT_EQ(numbers_in(ffprobe("frame=pts_time", name)), times) << name;
  }
}

TEST_F(Videos, RangesAreSlicesOfAWholeRun) {
  for (const std::string name : {"in.mp4", "in.ts", "in.avi"}) {
    SCOPED_TRACE(name);
    make_with_sound("-g 6 -bf 2 " + name);
    const Seen whole = frames_of(job(name, "whole.mkv"));
    ASSERT_EQ(whole.size(), 25);
    std::string sound;
    for (const auto& [begin, end] : {std::pair<std::size_t, std::size_t>(0, 8), {8, 9}, {9, 99}}) {
      const Seen part = frames_of(job(name, "part.mkv", {begin, end}));
      ASSERT_EQ(part.size(), std::min<std::size_t>(end, 25) - begin);
      for (const auto& [frame, image] : part) {
        EXPECT_EQ(frame.index, begin + frame.done);
        EXPECT_EQ(frame.time, whole.at(frame.index).first.time);
        EXPECT_TRUE(image.pixels == whole.at(frame.index).second.pixels);
      }
      EXPECT_EQ(part.back().first.total, part.size());
      sound += sound_of("part.mkv");
    }
    EXPECT_TRUE(sound == sound_of(name));
    EXPECT_NEAR(std::stod(ffprobe("format=duration", "part.mkv")), 0.64, 0.05);
  }
  EXPECT_TRUE(fails_with(process_video(job("in.mp4", "a.mp4", {25}), pass_through), "has frames 0 to 24"));
  EXPECT_TRUE(fails_with(process_video(job("in.mp4", "a.mp4", {3, 3}), pass_through), "3:3 has no frames"));
}

TEST_F(Videos, FilesThatStartBetweenKeyFramesGiveWhatPlayersShow) {
  make_with_sound("-g 10 -bf 2 whole.ts");
  const std::string bytes = contents_of(folder / "whole.ts");
  folder.write("late.ts", bytes.substr(bytes.size() / 188 / 5 * 188));
  make_with_sound("-g 10 whole.mp4");
  ffmpeg("-ss 0.2 -i whole.mp4 -c copy trimmed.mp4");
  for (const char* name : {"late.ts", "trimmed.mp4"}) {
    const std::size_t count =
        ffmpeg(fmt::format("-v quiet -i {} -fps_mode passthrough -s 1x1 -pix_fmt gray -f rawvideo -", name)).size();
    EXPECT_EQ(copy(name, "a.mp4").frames_written, count) << name;
  }
  EXPECT_NEAR(std::stod(ffprobe("format=duration", "a.mp4")), 0.8, 0.03);
}

TEST_F(Videos, SubtitlesAreCopiedOrReported) {
  folder.write("words.srt", "1\n00:00:00,200 --> 00:00:00,600\nHello\n");
  make("-i words.srt -c:s srt in.mkv");
  EXPECT_TRUE(copy("in.mkv", "a.mkv").warnings.empty());
  EXPECT_EQ(ffprobe("packet=pts_time", "a.mkv", "s"), "0.200000");
  EXPECT_EQ(copy("in.mkv", "a.mp4").warnings.at(0), "the subtitle in stream 1 is left out");
}

TEST_F(Videos, WarmingUpShowsEarlierFramesWithoutWritingThem) {
  make("in.mp4");
  VideoJob warm = job("in.mp4", "a.mp4", {10, 13});
  warm.warm_up = true;
  const Seen seen = frames_of(warm);
  ASSERT_EQ(seen.size(), 13);
  EXPECT_FALSE(seen[9].first.written);
  EXPECT_EQ(seen[0].first.total, 13);
  EXPECT_EQ(ffprobe("frame=pts_time", "a.mp4"), "0.000000 0.040000 0.080000");
}

TEST_F(Videos, OneFrameBecomesAnImage) {
  make("-c:v png in.mov");
  EXPECT_TRUE(copy("in.mov", "a.png", {7, 8}).warnings.empty());
  constexpr std::size_t frame_size = 64 * 48 * 4;
  EXPECT_TRUE(shown("a.png") == shown("in.mov").substr(7 * frame_size, frame_size));
  EXPECT_EQ(copy("in.mov", "a.jpg").warnings.size(), 1);
}

TEST_F(Videos, EffectsAndPlayersSeeRotatedVideoUpright) {
  // In grey: ffmpeg turns chroma planes without moving their samples to where they then belong.
  make("-frames 1 -vf setsar=2,hue=s=0 plain.mp4");
  for (const int degrees : {0, 90, 180, 270}) {
    for (const char* mirror : {"", "-display_hflip"}) {
      SCOPED_TRACE(fmt::format("{} {}", degrees, mirror));
      ffmpeg(fmt::format("-display_rotation {} {} -i plain.mp4 -c copy in.mp4", degrees, mirror));
      const std::string upright = shown("in.mp4");
      EXPECT_LT(mean_difference(bytes_of(frames_of(job("in.mp4", "a.mp4")).at(0).second), upright), 0.5);
      EXPECT_LT(mean_difference(shown("a.mp4"), upright), 3);
      EXPECT_EQ(ffprobe("stream=width,sample_aspect_ratio", "a.mp4"), degrees % 180 ? "48 1:2" : "64 2:1");
    }
  }
}

TEST_F(Videos, MatrixAndRangeAreHonouredAndKept) {
  struct Case {
    const char* size;
    int bits;
    const char* tags;
    double red_weight;
    double blue_weight;
    bool full = false;
  };
  const Case cases[] = {{"64x48", 8, "colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv", 0.2126, 0.0722},
                        {"64x48", 8, "colorspace=bt470bg:range=pc", 0.299, 0.114, true},
                        {"64x48", 10, "colorspace=bt2020nc:color_primaries=bt2020:range=tv", 0.2627, 0.0593},
                        {"64x48", 8, "range=tv", 0.299, 0.114},
                        {"1280x16", 8, "range=tv", 0.2126, 0.0722}};
  for (const auto& [size, bits, tags, kr, kb, full] : cases) {
    SCOPED_TRACE(fmt::format("{} {}", size, tags));
    const int scale = 1 << (bits - 8);
    make_flat("in.mkv", size, bits, {170 * scale, 100 * scale, 160 * scale}, tags);
    const double y = full ? 170 / 255.0 : (170 - 16) / 219.0;
    const double r = y + 2 * (1 - kr) * 32 / (full ? 255 : 224);
    const double b = y - 2 * (1 - kb) * 28 / (full ? 255 : 224);
    const Rgba expected{static_cast<float>(r), static_cast<float>((y - kr * r - kb * b) / (1 - kr - kb)),
                        static_cast<float>(b), 1};
    EXPECT_TRUE(is_near(pixel_at(first_frame("in.mkv")), expected, 0.6 / 255 / scale));
    for (const char* name : {"a.mp4", "a.webm"}) {
      copy("in.mkv", name);
      constexpr const char* entries = "stream=color_space,color_transfer,color_primaries";
      EXPECT_EQ(ffprobe(entries, name), ffprobe(entries, "in.mkv")) << name;
      EXPECT_TRUE(is_near(pixel_at(first_frame(name)), expected, 2.0 / 255 / scale)) << name;
    }
  }
}

TEST_F(Videos, HdrIsDecodedToLightAndStaysHdr) {
  // BT.2408: diffuse white is 58% in PQ and 75% in HLG. Full signals are 10000 and 1000 cd/m2.
  const std::tuple<const char*, int, float> cases[] = {{"smpte2084", 573, 1},
                                                       {"smpte2084", 940, 10000 / 203.f},
                                                       {"arib-std-b67", 721, 1},
                                                       {"arib-std-b67", 940, 1000 / 203.f}};
  for (const auto& [transfer, luma, light] : cases) {
    SCOPED_TRACE(transfer);
    make_flat("in.mkv", "64x48", 10, {luma, 512, 512},
              fmt::format("colorspace=bt2020nc:color_primaries=bt2020:color_trc={}:range=tv", transfer));
    const Description description = unwrap(probe_video(folder / "in.mkv")).description;
    EXPECT_TRUE(description.hdr && unwrap(output_format("a.mp4", description)).hdr);
    EXPECT_FALSE(unwrap(output_format("a.gif", description)).hdr || unwrap(output_format("a.png", description)).hdr);
    copy("in.mkv", "a.mp4");
    EXPECT_EQ(ffprobe("stream=pix_fmt,color_transfer", "a.mp4"), fmt::format("yuv420p10le {}", transfer));
    for (const char* name : {"in.mkv", "a.mp4"}) {
      const Image image = first_frame(name);
      EXPECT_EQ(image.encoding.space, ColorSpace::linear);
      EXPECT_TRUE(is_near(pixel_at(image), {light, light, light, 1}, 0.01 * light)) << name;
    }
  }
}

TEST_F(Videos, DrawnFramesKeepTheirSizeRateAndColour) {
  const Rgba color{0.8, 0.4, 0.2, 1};
  for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
    for (const Size size : {Size{32, 18}, {33, 17}, {1, 1}}) {
      SCOPED_TRACE(fmt::format("{} {}", name, size.width));
      unwrap(process_video(blank_job(name, size, 12.5), paint(color)));
      EXPECT_EQ(ffprobe("stream=width,height", name), fmt::format("{} {}", size.width, size.height));
      EXPECT_EQ(ffprobe("frame=pts_time", name), "0.000000 0.080000 0.160000 0.240000 0.320000");
      EXPECT_EQ(ffprobe("format=duration", name), "0.400000");
      EXPECT_TRUE(is_near(first_pixel_shown(name), color, 2.5 / 255));
    }
  }
  EXPECT_TRUE(fails_with(process_video(blank_job("a.mp4", {8, 8}, 0), paint(color)), "frame rate"));
  EXPECT_TRUE(fails_with(process_video(blank_job("a.mp4", {20000, 8}), paint(color)), "the limit is"));
}

TEST_F(Videos, AStillsProfileIsApplied) {
  make("-frames 1 -vf format=rgb24,setparams=color_primaries=smpte432:color_trc=iec61966-2-1 p3.png");
  VideoJob still = blank_job("a.mp4");
  std::get<VideoInfo>(still.source).description = unwrap(read_image(folder / "p3.png")).description;
  const Rgba color{0.8, 0.4, 0.3, 1};
  unwrap(process_video(still, paint(color)));
  EXPECT_TRUE(
      is_near(first_pixel_shown("a.mp4"), mapped(mapped(color, srgb_to_linear, from_p3), linear_to_srgb), 2.5 / 255));
}

TEST_F(Videos, FastGifsPlayAtTheRightSpeed) {
  EXPECT_EQ(unwrap(process_video(blank_job("a.gif", {8, 8}, 60, 60), paint({1, 1, 1, 1}))).warnings.size(), 1);
  const std::vector<double> times = numbers_in(ffprobe("frame=pts", "a.gif"));
  for (std::size_t i = 1; i < times.size(); ++i) EXPECT_GE(times[i] - times[i - 1], 2);
  EXPECT_NEAR(std::stod(ffprobe("format=duration", "a.gif")), 1, 0.02);
}

TEST_F(Videos, AlphaIsKeptOrPutOnTheBackground) {
  for (const char* name : {"a.webm", "a.mp4", "a.gif"}) unwrap(process_video(blank_job(name), paint({1, 0.5, 0, 0.4})));
  EXPECT_TRUE(is_near(first_pixel_shown("a.webm", "-c:v libvpx-vp9"), {1, 0.5, 0, 0.4}, 2.5 / 255));
  EXPECT_TRUE(is_near(pixel_at(first_frame("a.webm")), {1, 0.5, 0, 0.4}, 2.5 / 255));
  EXPECT_TRUE(is_near(first_pixel_shown("a.mp4"), {0.4, 0.2, 0, 1}, 2.5 / 255));
  EXPECT_EQ(first_pixel_shown("a.gif")[3], 0);
}

TEST_F(Videos, CutFilesAreErrorsAndLeaveNothing) {
  for (const std::string extension : {"mp4", "mov", "mkv", "webm", "gif", "avi"}) {
    make(fmt::format("{} whole.{}", extension == "mp4" ? "-movflags faststart" : "", extension));
    const std::string bytes = contents_of(folder / ("whole." + extension));
    for (const std::size_t percent : {0, 1, 10, 30, 55, 70, 85, 95}) {
      const auto cut = folder.write("cut." + extension, bytes.substr(0, bytes.size() * percent / 100));
      EXPECT_TRUE(fails_with(process_video({.source = cut, .output = folder / "a.mp4"}, pass_through),
                             cut.string() + ": error:"))
          << extension << percent;
      EXPECT_FALSE(std::filesystem::remove(folder / "a.mp4"));
    }
  }
}

TEST_F(Videos, StoppingLeavesNothing) {
  make_with_sound("in.mp4");
  const auto at_frame_5 = [&](const Result<Flow>& result) {
    return process_video(job("in.mp4", "a.mp4"), [&](const FrameInfo& frame, const Image&, Image&) {
      EXPECT_LE(frame.index, 5);
      return frame.index < 5 ? Flow::proceed : result;
    });
  };
  EXPECT_TRUE(unwrap(at_frame_5(Flow::cancel)).cancelled);
  EXPECT_TRUE(fails_with(at_frame_5(std::unexpected(Diagnostic{.message = "no device"})), "no device"));
  for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
    const Result<VideoReport> result = (FullDisk(2000), process_video(job("in.mp4", name), pass_through));
    EXPECT_TRUE(fails_with(result, fmt::format("{}: error: cannot write", name)));
    EXPECT_FALSE(std::filesystem::exists(folder / name));
  }
}

TEST_F(Videos, TheCallbackRunsOnThisThreadWithAFewBuffers) {
  make("in.mp4");
  std::set<const std::byte*> buffers;
  const std::thread::id caller = std::this_thread::get_id();
  unwrap(process_video(job("in.mp4", "a.mp4"), [&](const FrameInfo&, const Image& in, Image& out) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    buffers.insert({in.pixels.data(), out.pixels.data()});
    return Flow::proceed;
  }));
  EXPECT_LE(buffers.size(), 6);
}

TEST_F(Videos, APathIsOnlyEverALocalFile) {
  make("in.mp4");
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  // As URLs, the first two would be "in.mp4".
  for (const std::filesystem::path name : {"concat:in.mp4", "file:in.mp4", "-%03d?a#b é.mp4"}) {
    EXPECT_TRUE(fails_with(probe_video(name), "cannot read the file"));
    VideoJob odd = blank_job("");
    odd.output = name;
    EXPECT_TRUE(process_video(odd, paint({1, 1, 1, 1})));
    EXPECT_EQ(probe_video(name).value_or(VideoInfo{}).frame_count, 5);
  }
  std::filesystem::current_path(before);
  EXPECT_TRUE(fails_with(probe_video(folder.write("list.mp4", "ffconcat version 1.0\nfile in.mp4\n")), "not a video"));
}

TEST_F(Videos, AReaderGivesTheSameFramesInAnyOrder) {
  for (const std::string name : {"in.mp4", "in.mkv", "in.ts", "in.gif"}) {
    ffmpeg(fmt::format("-f lavfi -i testsrc2=s=32x32:r=10:d=6 -g 8 -bf 2 {}", name));
    const Seen seen = frames_of(job(name, "out.mkv"));
    VideoReader reader = unwrap(VideoReader::open(folder / name));
    for (const std::size_t index : {41, 0, 1, 7, 59, 8, 15, 16, 50, 49}) {
      const auto& [frame, image] = seen.at(index);
      EXPECT_TRUE(unwrap(reader.seek(frame.time)));
      EXPECT_TRUE(reader.frame().pixels == image.pixels) << name << ", frame " << index;
      EXPECT_FALSE(unwrap(reader.seek(frame.time + frame.duration / 2)));
    }
    unwrap(reader.seek(1e9));
    EXPECT_TRUE(reader.frame().pixels == seen.back().second.pixels) << name;
  }
}

}  // namespace
}  // namespace lacquer::media
