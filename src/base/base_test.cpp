#include <lacquer/param.h>

#include "base/field.h"
#include "base/field_bounds.h"
#include "base/files.h"
#include "base/recent_cache.h"
#include "base/text.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer {
namespace {

using testing::contents_of;
using testing::fails_with;

TEST(Diagnostic, CountsLinesAndCodePointsWhateverTheLineEnding) {
  for (const std::string ending : {"\n", "\r\n", "\r"}) {
    const SourceRef source = make_source("a.wgsl", fmt::format("\xEF\xBB\xBFone{0}\tlet é = oops;{0}", ending));
    Location where = locate(source, 2, 10);
    where.length = 4;
    EXPECT_EQ(to_string(diagnose(Code::type, where, "bad", "fix it")),
              "a.wgsl:2:10: error: bad\n  |  let é = oops;\n  |          ^~~~\n  hint: fix it");
  }
}

TEST(Diagnostic, QuotesOnlyPartOfAVeryLongLine) {
  EXPECT_LT(diagnose(Code::type, {make_source("a", std::string(100'000, 'x')), 50'000, 40'000}, "bad").excerpt.size(),
            500);
}

TEST(Source, RefusesWhatItCannotRead) {
  EXPECT_FAILURE(make_source("a", "\xFF\xFEx"), "UTF-16");
  EXPECT_FAILURE(make_source("a", std::string(max_source_bytes + 1, ' ')), "over 1048576 bytes");
}

TEST(Field, RefusesTooManyValuesBeforeItStoresAny) {
  std::string zeros(2 * ValueCount::most, '0');
  for (std::size_t at = 1; at < zeros.size(); at += 2) zeros[at] = ',';
  const auto source = [](const std::string& text) { return make_source("a", text, false, text.size()); };
  EXPECT_FAILURE(parse_json(source("[" + zeros + "0]")), "a file can have 2097152 values");
  EXPECT_FAILURE(parse_toml(source("a = [" + zeros + "0]")), "a file can have 2097152 values");
}

TEST(Field, CopiesOnlyAShortKeyIntoTheItemsOfAnArray) {
  for (const auto& [key, copied] :
       {std::pair<std::string, std::string>("short", "short"), {std::string(999, 'k'), ""}}) {
    EXPECT_EQ(parse_json(make_source("a", "{\"" + key + "\": [1]}")).at(key).items()[0].key(), copied);
    EXPECT_EQ(parse_toml(make_source("a", key + " = [1]")).at(key).items()[0].key(), copied);
  }
}

TEST(Field, TomlWithNoKeyOrAStrayLetterIsASyntaxError) {
  for (const char* text : {"[[\n", "[[[a]]", "[=]", "é = 1", "a = 1 é", "a = [ あ ]", "a = \"\"\"\\ é\"\"\""})
    EXPECT_FAILURE(parse_toml(make_source("a.toml", text)), "a.toml:1:") << text;
  EXPECT_EQ(parse_toml(make_source("a.toml", "a = \"\"\"\\\n  é\"\"\"")).at("a").string(), "é");
}

TEST(Text, ParsesWholeNumbersOnly) {
  EXPECT_EQ(parse_number("+1.5e1"), 15);
  for (const char* bad : {"", "1,5", "1x", "inf", "nan", "1e999", "+-1"}) EXPECT_FALSE(parse_number(bad)) << bad;
  EXPECT_EQ(parse_size("3X4"), (Size{3, 4}));
  for (const char* bad : {"3", "0x4", "3x", "1.5x2", "-1x2", "1x2x3"}) EXPECT_FALSE(parse_size(bad)) << bad;
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::vector<std::string> names{"strength", "radius"};
  EXPECT_EQ(suggest("strenght", names), "did you mean 'strength'?");
  EXPECT_EQ(suggest("widht", {{"right", "width"}}), "did you mean 'width'?");
  EXPECT_EQ(suggest("x", names), "the choices are strength, radius");
}

TEST(Files, AnOutputAppearsWholeOrNotAtAll) {
  const testing::TemporaryFolder folder;
  const auto file = folder.write("out.txt", "old");
  (void)PendingFile(file);
  EXPECT_EQ(contents_of(file), "old");
  std::filesystem::create_symlink(file, folder / "link.txt");
  write_file(folder / "link.txt", "new");
  EXPECT_EQ(contents_of(file), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
  EXPECT_FAILURE(write_file(folder / "none/out.txt", ""), "out.txt: error: cannot write the file: No such file");
  EXPECT_FAILURE(write_file(folder.path(), ""), "it is a folder");
}

TEST(Param, TakesValuesAsPeopleWriteThem) {
  const Param color{.type = ParamType::color, .space = ColorSpace::srgb, .components = 4};
  const Param mode{.type = ParamType::integer, .options = {"agx", "aces"}};
  const std::tuple<Param, Value, Value> cases[] = {
      {{}, " 1 ", 1.0},
      {{.type = ParamType::integer}, "4.0", 4},
      {{.type = ParamType::boolean}, "TRUE", 1},
      {{.type = ParamType::angle}, "0.5turn", 180},
      {{.type = ParamType::angle}, "100grad", 90},
      {{.type = ParamType::length}, "12PX", 12},
      {{.type = ParamType::vec2, .components = 2}, "(1, 2)", {1, 2}},
      {{.type = ParamType::vec2, .components = 2}, 3, {3, 3}},
      {color, "#F00", {1, 0, 0, 1}},
      {color, "#00ff0033", {0, 1, 0, 0.2}},
      {color, {0.1, 0.2, 0.3}, {0.1, 0.2, 0.3, 1}},
      {mode, "ACES", 1},
  };
  for (const auto& [param, given, expected] : cases)
    EXPECT_EQ(coerce(param, given).value_or("failed"), expected) << given.text;
  EXPECT_NEAR(coerce({.type = ParamType::color, .components = 3}, "#808080")->numbers.at(2), 0.21586, 1e-5);

  EXPECT_TRUE(fails_with(coerce({.type = ParamType::integer}, 1.5), "whole number"));
  EXPECT_TRUE(fails_with(coerce({.type = ParamType::length}, "2em"), "in px"));
  EXPECT_TRUE(fails_with(coerce({}, 1e39), "the shader can take"));
  EXPECT_TRUE(fails_with(coerce(color, "#12345"), "a colour"));
  EXPECT_TRUE(fails_with(coerce(mode, 2), "one of agx, aces"));
}

TEST(RecentCache, ForgetsTheIdleFirst) {
  RecentCache<int, int> cache;
  for (const int key : {1, 2, 1, 3}) {
    cache.get(key, [&] { return key; });
    cache.keep_latest(2);
  }
  EXPECT_TRUE(cache.find(1) && cache.find(3) && !cache.find(2));
  cache.tick(2);
  EXPECT_TRUE(cache.find(3) && !cache.find(1));
}

}  // namespace
}  // namespace lacquer
