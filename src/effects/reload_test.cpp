#include "effects/reload_test.h"

#include <fstream>

namespace lacquer::testing {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

std::string shader(std::string_view members, std::string_view annotations = "") {
  return effect_text("return vec4f(1);", fmt::format("{}\nstruct S {{ {} }}\n@group(0) @binding(2) var<uniform> u: S;",
                                                     annotations, members)) +
         "\n";
}

/// Its default for `version` tells which it is.
std::string version(int number) { return shader("version: f32", fmt::format("// @param version float {}", number)); }

std::string look(const Names& uses) {
  std::string text;
  for (const std::string& use : uses) text += fmt::format("[[effect]]\nuse = \"{}\"\n", use);
  return text;
}

TEST_F(Reloading, ValuesCarryOverByName) {
  const std::string path =
      folder.write("a.wgsl", shader("kept: f32, unset: f32, retyped: f32, absent: f32, mode: i32",
                                    "// @param unset float 1\n// @param mode int soft options=soft|hard"));
  Entry* entry = unwrap(stack.add(path, {{"KEPT", 5}, {"retyped", 0.5}, {"absent", 7}, {"mode", "hard"}}));
  entry->weight = 0.25;
  const std::uint64_t id = entry->id();

  folder.write("a.wgsl", shader("added: vec3f, mode: i32, retyped: i32, unset: f32, kept: vec2f",
                                "// @param unset float 2\n// @param retyped int 3\n// @param added vec3 1 2 3\n"
                                "// @param mode int soft options=off|soft|hard"));
  until_value(entry, "unset", 2);
  EXPECT_EQ(entry->get("kept"), Value({5, 5}));
  EXPECT_EQ(entry->get("retyped"), Value(3));
  EXPECT_EQ(entry->get("added"), Value({1, 2, 3}));
  EXPECT_EQ(entry->get("mode"), Value(2));
  EXPECT_FALSE(entry->get("absent"));
  EXPECT_EQ(entry->weight, 0.25);
  EXPECT_EQ(entry->id(), id);

  folder.write("a.wgsl", shader("absent: f32, retyped: f32"));
  until_value(entry, "absent", 7);
  EXPECT_EQ(entry->get("retyped"), Value(0.5));
}

TEST_F(Reloading, TheLastGoodShaderStaysThroughEveryWayOfSaving) {
  const fs::path path = folder.write("fx/a.wgsl", version(1));
  const Entry* entry = unwrap(stack.add(path.string()));
  const auto stays = [&](int number, std::string_view error) {
    until_error(error);
    EXPECT_EQ(entry->get("version"), Value(number));
  };

  folder.write("fx/a.wgsl", "");
  stays(1, "no entry point");
  folder.write("fx/a.wgsl", version(2).substr(0, version(2).find("vec4f(1)")));
  stays(1, "a.wgsl:7:");
  std::ofstream(path, std::ios::app) << "vec4f(1); }\n";
  until_value(entry, "version", 2);

  fs::rename(folder.write("fx/a.tmp", version(3)), path);
  until_value(entry, "version", 3);
  fs::remove(path);
  stays(3, "cannot read");
  folder.write("fx/a.wgsl", version(4));
  until_value(entry, "version", 4);

  folder.write("next/a.wgsl", version(5));
  fs::rename(folder / "fx", folder / "old");
  fs::rename(folder / "next", folder / "fx");
  until_value(entry, "version", 5);
  fs::remove_all(folder / "fx");
  stays(5, "cannot read");
  for (int number = 6; number < 9; ++number) {
    folder.write("fx/a.wgsl", version(number));
    until_value(entry, "version", number);
  }
}

TEST_F(Reloading, LinksAreFollowedAndCanBeRetargeted) {
  folder.write("one/a.wgsl", version(1));
  folder.write("two/a.wgsl", version(3));
  fs::create_directory_symlink("one", folder / "current");
  fs::create_symlink("current/a.wgsl", folder / "link.wgsl");
  const Entry* entry = unwrap(stack.add((folder / "link.wgsl").string()));
  watcher.poll(stack);

  fs::rename(folder.write("one/a.tmp", version(2)), folder / "one/a.wgsl");
  until_value(entry, "version", 2);
  fs::create_directory_symlink("two", folder / "next");
  fs::rename(folder / "next", folder / "current");
  until_value(entry, "version", 3);
  folder.write("two/a.wgsl", version(4));
  until_value(entry, "version", 4);

  fs::remove(folder / "current");
  fs::create_symlink("./current", folder / "current");
  until_error("cannot read");
}

TEST_F(Reloading, AnImportReloadsItsUsersAndMayAppearLater) {
  const auto user = [](std::string_view import) {
    return effect_text("return vec4f(1);", fmt::format("#import {}\n@group(0) @binding(2) var<uniform> u: S;", import));
  };
  folder.write("lib/s.wgsl", "struct S { one: f32 }\n");
  const Entry* first = unwrap(stack.add(folder.write("a.wgsl", user("\"lib/s.wgsl\"")).string()));
  const Entry* second = unwrap(stack.add(folder.write("b.wgsl", user("\"lib/s.wgsl\"")).string()));
  folder.write("lib/s.wgsl", "struct S { two: f32 }\n");
  until_value(first, "two", 0);
  EXPECT_TRUE(second->get("two"));

  folder.write("lib/s.wgsl", "\nstruct S { two: f33 }\n");
  until([](const Reload& reload) { return reload.errors.size() == 1 && reload.errors[0].line == 2; });

  folder.write("a.wgsl", user("\"later/s.wgsl\""));
  until_error("there is no file");
  folder.write("later/s.wgsl", "struct S { three: f32 }\n");
  until_value(first, "three", 0);

  folder.write("a.wgsl", user("mine::S"));
  until_error("no module provides");
  folder.write("any_name.wgsl", "#define_import_path mine\nstruct S { four: f32 }\n");
  until_value(first, "four", 0);
}

TEST_F(Reloading, ImagesReloadAndOutliveABadSave) {
  const std::string text = effect_text("return textureLoad(art, vec2i(0), 0);",
                                       "// @image art file=art.png\n@group(0) @binding(3) var art: texture_2d<f32>;");
  folder.write("art.png", "1");
  const std::string path = folder.write("a.wgsl", text);
  const Entry* entry = unwrap(stack.add(path));
  Entry* from_memory = unwrap(stack.add(path));
  const auto pixels = std::make_shared<const Image>(noise({2, 2}, 1));
  unwrap(from_memory->set_image("art", pixels));
  const auto width = [&] { return entry->held()[0].image->size.width; };

  folder.write("art.png", "22");
  until([&](const Reload& reload) { return reload.changed && width() == 2; });
  folder.write("art.png", "");
  until_error("no image");
  folder.write("a.wgsl", "// @effect Edited.\n" + text);
  until([&](const Reload&) { return entry->effect()->description == "Edited."; });
  EXPECT_EQ(width(), 2);
  folder.write("art.png", "333");
  until([&](const Reload& reload) { return reload.errors.empty() && width() == 3; });
  EXPECT_EQ(from_memory->held()[0].image, pixels);
}

TEST_F(Reloading, ACubeFileReloadsAndItsErrorHasTheLine) {
  const auto cube = [](std::string_view last) { return fmt::format("LUT_1D_SIZE 2\n0 0 0\n{}\n", last); };
  const Entry* entry = unwrap(stack.add("lut", {{"file", folder.write("a.cube", cube("1 1 1")).string()}}));
  const auto table = [&] {
    return std::ranges::find_if(entry->held(), [](auto& each) { return !!each.image; })->image;
  };
  const std::vector<std::byte> first = table()->pixels;
  folder.write("a.cube", cube("1 x 1"));
  until_error("a.cube:3:");
  EXPECT_EQ(table()->pixels, first);
  folder.write("a.cube", cube("1 0.5 1"));
  until([&](const Reload&) { return table()->pixels != first; });
}

TEST_F(Reloading, ALookKeepsItsPlaceItsEntriesAndTheHostsChanges) {
  folder.write("a.wgsl", shader("x: f32, y: f32, z: f32"));
  unwrap(stack.add("vibrance"));
  unwrap(stack.add_look(folder.write("a.toml", look({"sepia", "a.wgsl"}) + "params = { x = 1, y = 1, z = 1 }\n")));
  unwrap(stack.add("posterize"));
  Entry* entry = stack.find("a");
  const std::uint64_t id = entry->id();
  unwrap(entry->set("x", 9));
  unwrap(entry->set("y", 9));
  entry->enabled = false;

  folder.write("a.toml", look({"a.wgsl"}) + "weight = 0.5\nparams = { x = 1, y = 2 }\n" + look({"scanlines"}));
  until_names({"vibrance", "a", "scanlines", "posterize"});
  ASSERT_EQ(stack.find("a"), entry);
  EXPECT_EQ(entry->id(), id);
  EXPECT_EQ(entry->get("x"), Value(9));
  EXPECT_EQ(entry->get("y"), Value(2));
  EXPECT_EQ(entry->get("z"), Value(0));
  EXPECT_EQ(entry->weight, 0.5);
  EXPECT_FALSE(entry->enabled);

  stack.remove(stack.find("scanlines"));
  folder.write("a.toml", look({"scanlines", "sepia"}));
  until_names({"vibrance", "sepia", "posterize"});
  folder.write("a.toml", "version = 1\n");
  until_names({"vibrance", "posterize"});
  folder.write("a.toml", look({"scanlines"}));
  until_names({"vibrance", "scanlines", "posterize"});
}

TEST_F(Reloading, OfTwoEntriesWithOneEffectTheUnchangedOneLivesOn) {
  unwrap(stack.add_look(folder.write("a.toml", look({"sepia"}) + "weight = 0.5\n" + look({"sepia"}))));
  const std::uint64_t second = stack.order()[1].entry->id();
  folder.write("a.toml", look({"sepia"}));
  until_names({"sepia"});
  EXPECT_EQ(stack.find("sepia")->id(), second);
}

TEST_F(Reloading, ABrokenLookChangesNothingUntilItsCauseIsGone) {
  unwrap(stack.add_look(folder.write("a.toml", look({"sepia"}))));
  const std::pair<std::string, std::string> faults[] = {
      {"", "the file is empty"},
      {look({"vignette"}) + "[[eff", "a.toml:3:"},
      {look({"vignette"}) + "params = { nope = 1 }\n", "a.toml:3:12"},
      {look(Names(Stack::max_entries + 1, "vignette")), "256 entries"},
      {look({"vignette", "new/b.wgsl"}), "b.wgsl: error: cannot read"},
  };
  for (const auto& [text, error] : faults) {
    folder.write("a.toml", text);
    until_error(error);
    EXPECT_EQ(names(), Names{"sepia"});
  }
  folder.write("new/b.wgsl", version(1));
  until_names({"vignette", "b"});
}

TEST_F(Reloading, ValidTextThatStopsShortIsWaitedFor) {
  const std::string whole = look({"sepia", "vignette"}) + "weight = 0.75\n";
  unwrap(stack.add_look(folder.write("a.toml", whole)));
  const Entry* entry = unwrap(stack.add(folder.write("a.wgsl", version(1) + "// @effect order=3\n").string()));
  watcher = Watcher(library, {.patience = 1h});

  const std::pair<std::string, std::string> halves[] = {
      {"a.toml", look({"sepia"})}, {"a.toml", look({"vibrance"}) + "weight = 0"}, {"a.wgsl", version(1)}};
  for (const auto& [file, half] : halves) {
    const std::string before = contents_of(folder / file);
    folder.write(file, half);
    EXPECT_FALSE(watcher.wait(stack, 50ms)) << half;
    folder.write(file, before);
  }
  EXPECT_EQ(entry->effect()->order, 3);
  folder.write("a.toml", whole + look({"vibrance"}));
  until_names({"sepia", "vignette", "vibrance", "a"});
}

TEST_F(Reloading, StacksThatShareALibraryEachHearOnce) {
  const std::string path = folder.write("a.wgsl", version(1));
  const std::string look_path = folder.write("a.toml", look({"a.wgsl"}));
  unwrap(stack.add_look(look_path));
  Stack other(library);
  unwrap(other.add_look(look_path));
  Stack copy = other;

  folder.write("a.toml", look({"a.wgsl", "sepia"}));
  folder.write("a.wgsl", version(2));
  until([&](const Reload&) { return names().size() == 2 && stack.find("a")->get("version") == Value(2); });
  for (Stack* each : {&other, &copy}) {
    const Reload reload = watcher.poll(*each);
    EXPECT_TRUE(reload.changed);
    EXPECT_EQ(reload.files, (Names{look_path, path}));
    EXPECT_EQ(each->find("a")->effect(), stack.find("a")->effect());
    EXPECT_TRUE(each->find("sepia"));
    EXPECT_FALSE(watcher.poll(*each).changed);
  }
}

TEST_F(Reloading, AddedEffectsFollowTheirNameButThoseOfOtherLibrariesDoNot) {
  const Entry* own = unwrap(stack.add(unwrap(library.add("live", version(1)))));
  const Entry* foreign = unwrap(stack.add(unwrap(Library().add("live", version(1)))));
  unwrap(library.add("live", version(2)));
  EXPECT_TRUE(stack.refresh().changed);
  EXPECT_EQ(own->get("version"), Value(2));
  EXPECT_EQ(foreign->get("version"), Value(1));
}

TEST_F(Reloading, TheHostsOwnFilesAreToldOfAndNoOthers) {
  const std::string own = folder / "own.txt", shots = folder / "shots";
  fs::create_directory(shots);
  watcher.watch({own, shots});
  folder.write("other.txt", "x");
  folder.write("shots/.hidden", "x");
  EXPECT_FALSE(watcher.wait(stack, 50ms));
  folder.write("own.txt", "x");
  until([&](const Reload& reload) { return reload.files == Names{own} && !reload.changed; });
  folder.write("shots/new.png", "x");
  until([&](const Reload& reload) { return std::ranges::contains(reload.files, shots); });
}

}  // namespace
}  // namespace lacquer::testing
