// Every kind of authored file means the same however it was saved, and whatever locale the host has set.

#include <fmt/ranges.h>
#include <lacquer/explain.h>
#include <lacquer/glsl.h>
#include <lacquer/scene_file.h>
#include <lacquer/shader_file.h>
#include <lacquer/stage.h>

#include <clocale>
#include <cstdlib>
#include <locale>

#include "base/text.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer {
namespace {

namespace fs = std::filesystem;
using testing::contents_of;
using testing::project_path;
using testing::TemporaryFolder;

/// Copies a file of each kind into `into`, through `change`.
void save_samples(const TemporaryFolder& folder, const std::string& into, std::string (*change)(std::string_view)) {
  const auto save = [&](std::string_view name, std::string_view text) {
    folder.write(into + name.data(), change(text));
  };
  for (const char* name : {"marble.material", "veins.material_function"})
    save(name, contents_of(project_path("examples/materials") / name));
  save("a.cube", contents_of(project_path("examples/looks/teal_and_orange.cube")));
  save("a.glsl", contents_of(project_path("src/glsl/testdata/toys/macros.glsl")));
  save("a.node.wgsl", contents_of(project_path("shaders/templates/node.wgsl")));
  save("größe.wgsl", contents_of(project_path("shaders/templates/effect.wgsl")));
  save("a.look.toml",
       "[[effect]]\nuse = 'größe.wgsl'\nweight = 0.25\n[[effect]]\nuse = 'sepia'\nparams = { intensity = '0.75' }\n");
  save("a.scene.toml", "[camera]\nposition = [0.5, 1.25, 1e-1]\n[[effect]]\nuse = 'größe.wgsl'\n");
  save("a.stage.toml", "duration = 1.5\n[camera]\nzoom = 2.25\n");
}

std::string meaning_of(const Stack& stack) {
  std::string text;
  for (const auto& [entry, phase] : stack.order()) {
    text += fmt::format("{} {}\n", entry->effect()->name, entry->weight);
    for (const Entry::Held& held : entry->held()) text += fmt::format("{}\n", held.value.numbers);
  }
  for (const PassInfo& pass : unwrap(explain(stack))) text += pass.wgsl;
  return text;
}

std::vector<std::string> meanings_in(const fs::path& folder) {
  const auto path = [&](const char* name) { return (folder / name).string(); };
  const LibraryDesc desc{.backends = glsl_backends()};
  const Library library(desc);
  const MaterialLibrary materials(library);
  Stack look(library);
  unwrap(look.add_look(path("a.look.toml")));
  const SceneFile scene = unwrap(SceneFile::load(path("a.scene.toml")));
  const StageFile stage = unwrap(StageFile::load(path("a.stage.toml"), library));
  const std::vector<NodeTypeRef> nodes = unwrap(materials.node_types(folder.string()));
  const NodeTypeRef node = *std::ranges::find(nodes, "custom/ripples", &NodeType::name);
  const std::vector<std::byte> table = unwrap(library.image(path("a.cube")))->pixels;
  return {meaning_of(look),
          fmt::format("{} {}", scene.scene().camera.position, meaning_of(scene.scene().look)),
          fmt::format("{} {}", stage.stage().duration, stage.stage().camera.zoom),
          to_wgsl(*unwrap(materials.find(path("marble.material")))),
          to_json(unwrap(read_material_file(path("marble.material")))),
          fmt::format("{} {}", node->description, node->inputs.size()),
          unwrap(compile_shader(path("a.glsl"), desc)).wgsl,
          unwrap(compile_shader(path("größe.wgsl"), desc)).wgsl,
          std::string(reinterpret_cast<const char*>(table.data()), table.size())};
}

class SavedFiles : public ::testing::Test {
 protected:
  SavedFiles() {
    save_samples(folder_, "clean/", [](std::string_view text) { return std::string(text); });
    clean_ = meanings_in(folder_ / "clean");
  }
  ~SavedFiles() override { std::locale::global(std::locale::classic()); }

  TemporaryFolder folder_;
  std::vector<std::string> clean_;
};

TEST_F(SavedFiles, MeanTheSameAsWindowsSavesThem) {
  EXPECT_TRUE(clean_[0].starts_with("größe 0.25\n"));
  EXPECT_TRUE(clean_[1].starts_with("[0.5, 1.25, 0.1]"));
  EXPECT_EQ(clean_[2], "1.5 2.25");
  save_samples(folder_, "朝焼け é/", [](std::string_view text) {
    return fmt::format("\xEF\xBB\xBF{}", fmt::join(split(text, '\n'), "\r\n"));
  });
  EXPECT_EQ(meanings_in(folder_ / "朝焼け é"), clean_);
}

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

TEST_F(SavedFiles, MeanTheSameWithADecimalComma) {
  const fs::path source =
      folder_.write("numbers", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  const std::string command = fmt::format("localedef -c -i {} {} 2>/dev/null", shell_word(source.string()),
                                          shell_word((folder_ / "comma").string()));
  std::ignore = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the test writes the text.
  setenv("LOCPATH", folder_.path().c_str(), 1);
  if (!std::setlocale(LC_NUMERIC, "comma")) GTEST_SKIP() << "localedef cannot make a locale";
  std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(meanings_in(folder_ / "clean"), clean_);
}

}  // namespace
}  // namespace lacquer
