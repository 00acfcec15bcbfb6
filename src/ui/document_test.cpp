#include <lacquer/ui.h>

#include <cmath>
#include <numbers>

#include "testing/errors.h"
#include "testing/files.h"
#include "testing/pictures.h"
#include "ui/lines.h"
#include "ui/paint.h"

namespace lacquer::ui {
namespace {

using testing::fails_with;
using testing::pixel_at;
using testing::Rgba;

std::string file_with(std::string_view root, std::string_view more = "") {
  return fmt::format("{{\"version\": 1, \"size\": [200, 100],\n\"root\": {}{}}}", root, more);
}

/// Every character of `mono` is half its size wide.
Box box_of(std::string_view style, std::string text = "") {
  Box box;
  for (const Field& member : parse_json(make_source("style", std::string(style))).members()) box.read(member);
  box.paint.font = Fonts().find("mono", 400, {});
  box.paint.text = std::move(text);
  return box;
}

TEST(UiFile, FaultsAreLocated) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "1:1: error: this is not JSON"},
      {"[]", "this should be an object"},
      {R"({"root": {}})", "'version' is missing"},
      {R"({"version": 2, "new": 0})", "1:13: error: this Lacquer reads only version 1"},
      {R"({"version": 1})", "'root' is missing"},
      {R"({"version": 1, "version": 1})", "1:16: error: 'version' is given twice"},
      {R"({"version": 1,})", "remove the comma"},
      {R"({"version": 1, "size": [0, 5]})", "1:25: error: 'size' should be from 1 to 16384"},
      {std::string(100000, '['), "brackets can nest 256 deep"},
      {file_with(R"({"chidren": []})"), "2:10: error: unknown key 'chidren'"},
      {file_with(R"({"style": {"wdth": 1}})"), "did you mean 'width'?"},
      {file_with(R"({"style": {"width": -1}})"), "2:29: error: 'width' should be from 0"},
      {file_with(R"({"style": {"width": "2em"}})"), "2:29: error"},
      {file_with(R"({"style": {"color": "#12"}})"), "2:29: error"},
      {file_with(R"({"style": {"backgroundColor": "#12"}})"), "2:39: error"},
      {file_with(R"({"style": {"filter": {"name": "blurr"}}})"), "2:39: error"},
      {file_with(R"({"style": {"filter": {"name": "blur", "params": {"size": 1}}}})"), "2:58: error"},
      {file_with(R"({"style": {"opacity": 1, "morphFilter": {"key": 1, "name": "blur"}}})"), "2:68: error"},
      {file_with(R"({"type": "node", "text": "a"})"), "2:26: error: only a text has 'text'"},
      {file_with(R"({"type": "image"})"), "'src' is missing"},
      {file_with(R"({"src": "none.png"})"), "2:17: error: none.png"},
      {file_with(R"({"text": "a", "style": {"fontFamily": "mnoo"}})"), "2:47: error: there is no font 'mnoo'"},
      {file_with(R"({"text": ")" + std::string(70000, 'a') + "\"}"), "a text can have 65536 bytes"},
      {file_with(R"({"style": {"width": 20000, "borderWidth": 1}})"), "can have 16384 pixels a side"},
      {file_with(R"({"id": "a", "children": [{"id": "a"}]})"), "2:41: error: another node has the id 'a'"},
      {file_with("{}", R"(, "filters": ["none.wgsl"])"), "2:25: error: none.wgsl"},
      {file_with("{}", R"(, "timeline": [{"at": 9, "id": "b"}])"), "2:42: error: no node has the id 'b'"},
      {file_with(R"({"id": "a"})", R"(, "timeline": [{"at": 9, "id": "a", "style": {"top": []}}])"), "2:73: error"},
      {file_with(R"({"id": "a"})", R"(, "timeline": [{"at": 1, "id": "a", "children": ["a"]}])"), "is not a child"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_TRUE(fails_with(Document::parse(text), message)) << text.substr(0, 200);
}

TEST(UiFile, EveryCutOfAFileOrAFontIsAnError) {
  const std::string whole = file_with(R"({"text": "é\n", "style": {"top": 1.5e1}} /* c */)");
  ASSERT_TRUE(Document::parse("\xEF\xBB\xBF" + whole + "\r\n"));
  for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_FALSE(Document::parse(whole.substr(0, size)));

  const testing::TemporaryFolder folder;
  const std::string font = testing::contents_of(LACQUER_FONT_FOLDER "/UbuntuMono-R.ttf");
  const auto path = folder.write("a.ui.json", file_with(R"({"text": "a"})", R"(, "fonts": {"Sans": "in\\a.ttf"})"));
  for (const std::size_t size : {0uz, 3uz, 12uz, 100uz, 5000uz, font.size() / 2}) {
    folder.write("in/a.ttf", font.substr(0, size));
    EXPECT_TRUE(fails_with(Document::load(path), "is not a whole TrueType")) << size;
  }
  folder.write("in/a.ttf", font);
  EXPECT_EQ(unwrap(unwrap(Document::load(path)).receive(R"({"measure": [{"text": "iW"}]})")).answer,
            R"({"sizes":[[16,20]]})");
}

TEST(UiFile, ALiveDocumentWarnsAndGoesOn) {
  Document document = unwrap(Document::parse(file_with(R"({"id": "r"})"), {.live = true}));
  unwrap(document.receive(R"({"changes": [{"id": "r", "style": {"filter": {"name": "no"}, "top": "x", "left": 5}}]})"));
  std::vector<std::string> kinds;
  for (const StyleWarning& warning : document.take_warnings()) kinds.push_back(warning.kind);
  EXPECT_EQ(kinds, (std::vector<std::string>{"filterUnknown", "style"}));
  EXPECT_EQ(unwrap(document.receive(R"({"locate": {"x": 7, "y": 3}})")).answer, R"({"path":[{"id":"r","x":2,"y":3}]})");
}

TEST(UiFile, TheTimelineKeepsReordersAndReplacesChildren) {
  Document document =
      unwrap(Document::parse(file_with(R"({"id": "r", "children": [{"id": "a"}, {"id": "b"}, {"id": "c"}]})", R"(,
      "timeline": [{"at": 2, "id": "a", "style": {"left": null}},
                   {"at": 1, "id": "r", "children": ["c", {"id": "b"}, "a"]},
                   {"at": 1, "id": "a", "style": {"left": "50%"}}])")));
  const auto top_at = [&](double time) {
    unwrap(document.play_to(time));
    return unwrap(document.receive(R"({"locate": {"x": 60, "y": 0}})")).answer.substr(16, 1);
  };
  EXPECT_EQ(top_at(0.5), "c");
  EXPECT_EQ(top_at(1), "b");
  unwrap(document.resize(100, 100));
  EXPECT_EQ(top_at(1), "a");
  unwrap(document.resize(200, 100));
  EXPECT_EQ(top_at(2), "a");
  EXPECT_EQ(std::pair(document.node_count(), document.tree().size()), std::pair(4uz, 5uz));
  EXPECT_EQ(document.header().duration, 3);
  EXPECT_TRUE(fails_with(document.play_to(1), "cannot go back"));
}

TEST(UiLayout, PlacesBoxesAndSizesText) {
  const std::vector<std::tuple<std::string, std::string, LayerRect>> cases{
      {"{}", "", {0, 0, 200, 100}},
      {R"({"left": 10, "right": "10%", "bottom": "5px", "height": "50%"})", "", {10, 45, 170, 50}},
      {R"({"right": 0, "bottom": 0})", "abc", {176, 80, 24, 20}},
      {R"({"padding": [1, 2, 3, 4], "borderWidth": 1, "letterSpacing": 2})", "abc", {0, 0, 38, 26}},
      {R"({"left": 150, "lineHeight": 1})", "abc de fg", {150, 0, 48, 32}},
      {R"({"left": 0, "right": 0})", "a\r\n\nb", {0, 0, 200, 60}},
  };
  for (const auto& [style, text, rect] : cases)
    EXPECT_EQ(box_of(style, text).place(200, 100, !text.empty()), rect) << style;
}

TEST(UiLayout, BreaksAtSpacesAndInsideLongWords) {
  std::vector<std::u32string> lines;
  for (const Line& line : break_lines(box_of("{}", "ab cd  éfghijk\n l").paint, 40)) lines.push_back(line.characters);
  EXPECT_EQ(lines, (std::vector<std::u32string>{U"ab cd", U"éfghi", U"jk", U" l"}));
}

double coverage(const Image& image) {
  double sum = 0;
  for (std::size_t i = 0; i < image.size.area(); ++i)
    sum += pixel_at(image, i % image.size.width, i / image.size.width)[3];
  return sum;
}

TEST(UiPaint, ABorderLeavesARoundedHole) {
  Paint paint = box_of(R"({"borderWidth": 3})").paint;
  paint.radii = {13, 13, 13, 2};
  const double hole = 68 * 48 - 3 * (1 - std::numbers::pi / 4) * 20 * 20;
  const double arcs = 3 * std::numbers::pi / 2 * 20;  // They are drawn as chords, within 1/16 of a pixel.
  EXPECT_NEAR(coverage(paint_box(paint, {80, 60}, 2)), 80 * 60 - hole, arcs / 16);
}

TEST(UiPaint, AGradientFollowsCss) {
  const Paint paint =
      box_of(R"({"backgroundGradient": {"angle": "0.125turn", "stops": ["#000", "#800000", "#f00"]}})").paint;
  const auto expected = [](int x, int y) { return Rgba{(x + 0.5 + 39.5 - y) / 140, 0, 0, 1}; };
  EXPECT_TRUE(testing::alike(paint_box(paint, {100, 40}, 1), testing::paint({100, 40}, PixelFormat::rgba8, expected),
                             2.01 / 255));
}

TEST(UiPaint, TextIsCentredAndScales) {
  const Paint paint =
      box_of(R"({"textAlign": "Center", "verticalAlign": "center", "fontSize": 40, "color": "#f00"})", "H").paint;
  const Image image = paint_box(paint, {100, 80}, 1);
  EXPECT_EQ(pixel_at(image, 50, 39), (Rgba{1, 0, 0, 1}));  // The bar.
  EXPECT_EQ(pixel_at(image, 50, 30)[3], 0);
  EXPECT_NEAR(coverage(paint_box(paint, {300, 240}, 3)) / coverage(image), 9, 0.1);
}

TEST(UiPaint, ImagesFitAndShrinkInLinearLightWithNoFringe) {
  // On the left a chequer of black and white; on the right one of blue and transparent red.
  const auto source = [](int x, int y) {
    const double on = (x + y) % 2;
    return x < 32 ? Rgba{on, on, on, 1} : Rgba{1 - on, 0, on, on};
  };
  Paint paint = box_of(R"({"objectFit": "contain"})").paint;
  paint.image = std::make_shared<Image>(testing::paint({64, 32}, PixelFormat::rgba8, source, {ColorSpace::srgb}));
  const Image small = paint_box(paint, {16, 16}, 1);
  EXPECT_EQ(pixel_at(small, 3, 3)[3], 0);
  EXPECT_NEAR(pixel_at(small, 3, 8)[0], linear_to_srgb(0.5), 1.0 / 255);
  EXPECT_EQ(pixel_at(small, 12, 8)[0], 0);
  EXPECT_NEAR(pixel_at(small, 12, 8)[2], 0.5, 1.0 / 255);

  paint.fit = Fit::cover;
  const auto middle = [&](int x, int y) { return source(x + 16, y)[3] > 0 ? source(x + 16, y) : Rgba{}; };
  EXPECT_TRUE(testing::alike(paint_box(paint, {32, 32}, 1), testing::paint({32, 32}, PixelFormat::rgba8, middle), 0));
}

}  // namespace
}  // namespace lacquer::ui
