// What the built-in effects and the example looks declare.

#include "base/text.h"
#include "effects/effects_test.h"

namespace lacquer::testing {
namespace {

/// As the table spells a parameter: `size=8[2..32]`, `count=9(u32,hidden)`.
std::string as_in_table(const Param& param) {
  std::vector<std::string> flags;
  if (param.storage == Param::Storage::u32) flags.emplace_back("u32");
  if (param.hidden) flags.emplace_back("hidden");
  if (param.clock) flags.emplace_back("clock");
  if (param.name.starts_with('_')) flags.emplace_back("padding");
  return fmt::format("{}={:g}{}{}", param.name, param.default_value.numbers.at(0),
                     param.min && param.max ? fmt::format("[{:g}..{:g}]", *param.min, *param.max) : "",
                     flags.empty() ? "" : "(" + join(flags, ",") + ")");
}

TEST(Catalogue, HasRenzorasNamesDefaultsAndRanges) {
  const auto path = project_path("../shared/spec/effects.tsv");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "there is no " << path;
  const std::string table = contents_of(path);
  const std::vector<std::string_view> rows = split(trim(table), '\n');
  ASSERT_EQ(rows.size(), 1 + 53);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::vector<std::string_view> cells = split(row, '\t');
    SCOPED_TRACE(cells[0]);
    const Result<EffectRef> found = shared_library().find(cells[0]);
    EXPECT_TRUE(found);
    if (!found) continue;
    const Effect& effect = **found;
    EXPECT_EQ(effect.phase, Phase::ldr_post);
    EXPECT_EQ(effect.order, effect.name == "pulse" ? 1 : 0);
    // Ours may have more, after these.
    const std::vector<std::string_view> params = split(cells[2], ' ');
    ASSERT_GE(effect.params.size(), params.size());
    for (std::size_t i = 0; i < params.size(); ++i) EXPECT_EQ(as_in_table(effect.params[i]), params[i]);
  }
}

TEST(Catalogue, DescribesEveryEffectAndControl) {
  for (const std::string& name : shared_library().names()) {
    const EffectRef effect = unwrap(shared_library().find(name));
    EXPECT_TRUE(effect->description.ends_with('.')) << name;
    for (const Param& param : effect->params)
      EXPECT_TRUE(param.hidden || !param.description.empty()) << name << ": " << param.name;
  }
}

TEST(Catalogue, TheExampleLooksAndTheDemoSceneLoad) {
  std::vector<std::string> looks;
  for (const auto& file : std::filesystem::directory_iterator(project_path("examples/looks"))) {
    if (!file.path().string().ends_with(".look.toml")) continue;
    Stack stack(shared_library());
    unwrap(stack.add_look(file.path()));
    EXPECT_GE(stack.order().size(), 2) << file;
    looks.push_back(file.path().filename());
  }
  EXPECT_TRUE(std::ranges::contains(looks, "noir.look.toml"));
  EXPECT_EQ(unwrap(shared_library().find(project_path("examples/demo/scene.wgsl").string()))->phase, Phase::gi);
}

}  // namespace
}  // namespace lacquer::testing
