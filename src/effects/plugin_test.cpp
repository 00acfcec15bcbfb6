#include <cstring>

#include "base/text.h"
#include "effects/reload_test.h"
#include "effects/snapshot.h"
#include "testing/plugins.h"

namespace lacquer::testing {
namespace {

namespace fs = std::filesystem;

class Plugin : public Reloading {
 protected:
  std::string build(std::string_view options = {}, std::string_view language = as_c) const {
    return build_plugin(project_path("src/effects/testdata/plugin.c"), folder / "p.so",
                        fmt::format("-I{} {}", shell_word(project_path("include").string()), options), language);
  }

  static std::string members(std::string_view text) { return fmt::format("'-DMEMBERS=\"{}\"'", text); }

  /// What the update has made of `frames` and `elapsed` for the shader, in one more frame of the first entry.
  std::pair<int, float> frame_at(double time) {
    shown = take_snapshot(stack, {.time = time}, shown, false);
    std::pair<int, float> found;
    const auto copy = [&](std::string_view name, auto& to) {
      const std::uint32_t offset = std::ranges::find(shown[0].effect->params, name, &Param::name)->offset;
      std::memcpy(&to, &shown[0].settings[offset], sizeof to);
    };
    copy("frames", found.first);
    copy("elapsed", found.second);
    return found;
  }

  Snapshot shown;
};

TEST_F(Plugin, BuildsAsCAndAsCppAndDescribesItsEffects) {
  for (const std::string_view language : {as_c, as_cpp}) {
    const std::vector<EffectRef> effects = unwrap(library.load_plugin(build("-DSECOND -fvisibility=hidden", language)));
    ASSERT_EQ(effects.size(), 2);
    EXPECT_EQ(library.find("counter"), effects[0]);
    EXPECT_TRUE(std::ranges::contains(library.names(), "white"));
    const Effect& counter = *effects[0];
    EXPECT_EQ(std::tie(counter.description, counter.phase, counter.order, counter.has_history),
              std::tuple("Counts frames.", Phase::hdr_post, -4, true));
    EXPECT_EQ(std::tie(effects[1]->phase, effects[1]->has_history), std::tuple(Phase::overlay, false));
    const Param &tint = counter.params[0], &level = counter.params[1];
    EXPECT_EQ(std::tie(tint.name, tint.type, tint.default_value, tint.max),
              std::tuple("tint", ParamType::color, Value{1, 0.5, 0.25}, std::nullopt));
    EXPECT_EQ(std::tie(level.name, level.min, level.max, level.step, level.hidden, level.description),
              std::tuple("level", 0.0, 2.0, 0.125, false, "How much"));
    EXPECT_TRUE(counter.params[2].hidden);
  }
}

TEST_F(Plugin, FaultsAreRefusedByName) {
  const std::pair<std::string, std::string> faults[] = {
      {"-DEXTRA " + members("e: f32, glow: vec3f, amount: f32, count: i32, total: f32"),
       "p.so: error: in 'counter', field 'tint' is at byte 4, but the shader's member in its place, 'glow', is at byte "
       "16"},
      {"-DPADDED", "field 'tint' is at byte 12"},
      {members("glow: vec3f, amount: f32, count: u32, total: f32"), "field 'frames' is i32, but"},
      {members("glow: vec4f, amount: f32, count: i32, total: f32"), "field 'tint' is vec3<f32>, but"},
      {members("glow: vec3f, amount: f32, count: i32, total: f32, more: f32"), "the shader's member 'more'"},
      {members("glow: vec3f, amount: f32, count: i32"), "p.so(counter):4:"},
      {"-DLEVEL_TYPE=int16_t -DLEVEL=1", "field 'level' takes 2 bytes"},
      {"-DLEVEL=1e300", "'level' needs a number"},
      {"-DUNLISTED", "the struct takes 40 bytes"},
      {"'-DNAME=\"a.wgsl\"'", "cannot be called 'a.wgsl'"},
      {"-DSECOND '-DNAME=\"white\"'", "two effects are called 'white'"},
      {"-DABI=999", "built for version 999 of the interface, and this release has version 1"},
      {"-DNO_ENTRY -Wno-unused", "not a Lacquer plugin"},
      {"-DMISSPELT", "p.so: error: cannot load the library: undefined symbol: no_such_function"},
  };
  for (const auto& [options, message] : faults) EXPECT_TRUE(fails_with(library.load_plugin(build(options)), message));
  EXPECT_FALSE(library.find("counter"));
  EXPECT_TRUE(fails_with(library.load_plugin(folder / "none.so"), "cannot read"));
}

TEST_F(Plugin, AHalfWrittenLibraryIsRefused) {
  const std::string whole = contents_of(build());
  for (std::size_t length = 0; length < whole.size() - 64; length += 97) {
    std::string part = whole.substr(0, length);
    EXPECT_TRUE(fails_with(library.load_plugin(folder.write("cut.so", part)), "not a complete shared library"));
    part.resize(whole.size());  // Some linkers make the file at its full size, and then fill it.
    EXPECT_TRUE(fails_with(library.load_plugin(folder.write("cut.so", part)), "not a complete shared library"));
  }
}

TEST_F(Plugin, AnUpdateCarriesOnUnlessItIsStateless) {
  unwrap(library.load_plugin(build()));
  Entry* entry = unwrap(stack.add("counter", {{"frames", 10}}));
  EXPECT_EQ(frame_at(5), std::pair(11, 0.0f));
  EXPECT_EQ(frame_at(5.5), std::pair(12, 0.5f));
  unwrap(entry->set("frames", 100));
  EXPECT_EQ(frame_at(6), std::pair(101, 1.0f));
  EXPECT_EQ(frame_at(1), std::pair(102, 1.0f));

  unwrap(library.load_plugin(build("-DFLAGS=LACQUER_STATELESS")));
  stack.refresh();
  EXPECT_FALSE(entry->effect()->has_history);
  for (const double time : {2, 3}) EXPECT_EQ(frame_at(time), std::pair(101, 0.0f));
}

TEST_F(Plugin, RebuildingReloadsItLayoutAndAll) {
  unwrap(library.load_plugin(build()));
  const Entry* entry = unwrap(stack.add("counter", {{"tint", "#00f"}}));
  const Stack on_first_build = stack;
  unwrap(stack.add_look(folder.write("a.toml", "version = 1\n")));
  frame_at(0);
  EXPECT_EQ(frame_at(1), std::pair(2, 1.0f));

  folder.write("p.so", contents_of(folder / "p.so").substr(0, 5000));
  until_error("not a complete shared library");
  build("-DEXTRA");
  until_error("field 'extra'");
  EXPECT_EQ(frame_at(2), std::pair(3, 2.0f));

  folder.write("a.toml", "[[effect]]\nuse = \"white\"\n");
  build("-DEXTRA -DPADDED -DSECOND -DLEVEL=1.5 " + members("e: f32, glow: vec3f, amount: f32, count: i32, total: f32"));
  until_names({"counter", "white"});
  EXPECT_EQ(entry->get("extra"), Value(7));
  EXPECT_EQ(entry->get("level"), Value(1.5));
  EXPECT_EQ(entry->get("tint"), Value({0, 0, 1}));
  EXPECT_EQ(frame_at(3), std::pair(4, 3.0f));

  stack = on_first_build;  // Its code must still be there.
  EXPECT_EQ(frame_at(4), std::pair(5, 4.0f));
}

TEST_F(Plugin, LoadsOnlyWhenNamed) {
  const fs::path mark = folder / "ran";
  const std::string path = build(shell_word(fmt::format("-DMARK=\"{}\"", mark.string())));
  for (const std::string_view look : {"[[effect]]\nuse = 'p.so'", "[[effect]]\nuse = 'counter'", "plugin = 'p.so'",
                                      "[[effect]]\nuse = 'sepia'\nplugin = 'p.so'"})
    EXPECT_FALSE(stack.add_look(folder.write("a.toml", look)));
  EXPECT_TRUE(fails_with(stack.add_spec(path), "load it with --plugin"));
  const std::string renamed = folder / "p.wgsl";
  EXPECT_FALSE(stack.add_spec(renamed));
  fs::copy_file(path, renamed);
  until([&](const Reload& reload) { return std::ranges::contains(reload.files, renamed); });
  EXPECT_FALSE(stack.add_spec(renamed));
  EXPECT_FALSE(fs::exists(mark));
  unwrap(library.load_plugin(path));
  EXPECT_TRUE(fs::exists(mark));
}

}  // namespace
}  // namespace lacquer::testing
