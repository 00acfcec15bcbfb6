#include "effects/cube.h"

#include "effects/effects_test.h"

namespace lacquer::testing {
namespace {

const std::string two_entries = "0 0.25 0\n1 0.5 2\n";
const std::string curves = "LUT_1D_SIZE 2\n" + two_entries;

Image read(const std::string& text) { return read_cube(make_source("a.cube", text)); }

TEST(Cube, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "\xEF\xBB\xBFLUT_1D_SIZE 2\r\n0 0.25 0\r\n1 0.5 2\r\n",
           "LUT_1D_SIZE 2\r0 0.25 0\r1 0.5 2",
           "# Made by hand\ntitle \"No. #1\"\n\n  lut_1d_size\t2.0 # two\n\t0.0\t.25  -0e0 \n# between\n+1 5E-1 2.\n\n",
           "DOMAIN_MAX 1 1 1\nLUT_1D_SIZE 2\nDOMAIN_MIN 0 0 0\nLUT_1D_INPUT_RANGE 0 1\n0 0.25 0\n1 0.5 2\n",
       })
    EXPECT_TRUE(alike(read(text), read(curves), 0)) << text;
}

TEST(Cube, SaysWhatIsWrongAndWhere) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "a.cube: error: there is no LUT_3D_SIZE"},
      {two_entries, "a.cube:1:1: error: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
      {"LUT_3D_SIZE 2\n" + two_entries, "a.cube:3:1: error: the table ends after 2 of 8"},
      {curves + "0 0 0", "a.cube:4:1: error: the table has more than the 2 entries"},
      {"LUT_1D_SIZE 2\r\n0 0\r\n", "a.cube:2:1: error: expected 3 numbers"},
      {"LUT_1D_SIZE 2\n0 0 0 0", "a.cube:2:1: error: expected 3 numbers"},
      {"LUT_1D_SIZE 2\n0 nan 0", "a.cube:2:3: error: expected a number"},
      {"LUT_1D_SIZE 2\n0 0 1e99", "a.cube:2:5: error: expected a number"},
      {"LUT_1D_SIZE 2\n0,5 0 0", "write decimal points"},
      {"LUT_3D_SIZE", "expected 1 number on"},
      {"LUT_3D_SIZE 1", "a.cube:1:13: error: the size must be a whole number from 2"},
      {"LUT_3D_SIZE 2.5", "a whole number"},
      {"LUT_3D_SIZE 145", "144 at most"},
      {"LUT_1D_SIZE 1e30", "65536 at most"},
      {"LUT_1D_SIZE 2\n" + curves, "a.cube:2:1: error: the size is given twice"},
      {"LUT3D_SIZE 2", "did you mean 'LUT_3D_SIZE'"},
      {"LUT_IN_VIDEO_RANGE\n" + curves, "video levels"},
      {curves + "DOMAIN_MIN 0 0 0", "keywords come before the table"},
      {"DOMAIN_MIN 0 1 0\n" + curves, "a.cube:1:1: error: the domain's minimum must be under"},
      {"DOMAIN_MAX 2 2 2\nLUT_1D_INPUT_RANGE 0 4\n" + curves, "a.cube:2:1: error: this range disagrees"},
  };
  for (const auto& [text, message] : cases) EXPECT_FAILURE(read(text), message);
}

TEST(Cube, TablesAndPicturesAreNotTakenForEachOther) {
  const TemporaryFolder folder;
  const std::string table = folder.write("GRADE.Cube", curves);
  Library library({.read_image = [](const std::string&) { return noise({512, 2}, 1); }});
  Stack stack(library);
  Entry& entry = *unwrap(stack.add("lut", {{"file", table}}));
  EXPECT_TRUE(fails_with(entry.set("file", "hald.png"), "hald.png: error: 'file' needs a .cube file"));
  EXPECT_TRUE(fails_with(entry.set_image("file", unwrap(library.image("hald.png"))), "needs a .cube file"));
  const EffectRef wants_picture = unwrap(
      make_effect("return textureSample(a, s, uv);", "// @image a\n@group(0) @binding(3) var a: texture_2d<f32>;"));
  EXPECT_TRUE(fails_with(stack.add(wants_picture, {{"a", table}}), "'a' needs a picture"));
}

}  // namespace
}  // namespace lacquer::testing
