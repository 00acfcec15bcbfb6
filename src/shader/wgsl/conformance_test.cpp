#include <ranges>

#include "shader/wgsl/corpus_test.h"
#include "testing/dawn.h"
#include "testing/errors.h"

namespace lacquer::wgsl {
namespace {

/// The long sweeps take one step in this many, since the sanitizers make reading fifty times slower.
#ifdef __SANITIZE_ADDRESS__
constexpr int stride = 11;
#else
constexpr int stride = 1;
#endif

TEST(Cases, AreReadOrRefusedInTheRightPlace) {
  for (const Case& each : written_cases()) {
    const Result<std::string> output = compile(each.text);
    if (each.is_read()) {
      EXPECT_TRUE(output) << each.line << "\n" << to_string(output.error());
      if (output) {
        EXPECT_EQ(compile(*output).value_or("not read back"), *output) << each.line;
      }
    } else {
      EXPECT_TRUE(testing::fails_with(output, each.message)) << each.line;
      EXPECT_TRUE(testing::fails_with(output, fmt::format("test.wgsl:1:{}:", each.column))) << each.line;
    }
  }
}

TEST(Cases, AreJudgedAlikeByDawnWhichAcceptsWhatIsWritten) {
  SKIP_WITHOUT_DAWN();
  const std::vector<Case> cases = written_cases();
  std::vector<std::string> inputs;
  std::vector<std::string> outputs{compile(test_data("tour.wgsl")).value()};
  for (const Case& each : cases) {
    inputs.push_back(each.text);
    if (const Result<std::string> output = compile(each.text)) outputs.push_back(*output);
  }
  const std::vector<std::string> errors = testing::dawn_errors(inputs);
  for (std::size_t i = 0; i < cases.size(); ++i)
    EXPECT_EQ(errors[i].empty(), cases[i].is_standard()) << cases[i].line << "\n" << errors[i];
  EXPECT_TRUE(testing::dawn_accepts(outputs));
}

TEST(Overloads, AreThoseOfDawn) {
  SKIP_WITHOUT_DAWN();
  for (const std::vector<std::string>& shaders : {value_overloads(), texture_overloads()}) {
    const std::vector<std::string> errors = testing::dawn_errors(shaders);
    std::vector<std::string> outputs;
    for (std::size_t i = 0; i < shaders.size(); ++i) {
      const Result<std::string> output = compile(shaders[i]);
      if (output) outputs.push_back(*output);
      if (!output && output.error().code == Code::unsupported) continue;
      EXPECT_EQ(output.has_value(), errors[i].empty()) << shaders[i] << "\n" << errors[i];
    }
    EXPECT_GT(outputs.size(), 150);
    EXPECT_TRUE(testing::dawn_accepts(outputs));
  }
}

std::vector<std::pair<std::string, std::string>> folded_values() {
  const std::string file = test_data("values.txt");
  std::vector<std::pair<std::string, std::string>> values;
  for (const std::string_view line : split(file, '\n') | std::views::drop(1)) {
    const std::size_t arrow = line.find(" ==> ");
    if (arrow != std::string_view::npos) values.emplace_back(line.substr(0, arrow), line.substr(arrow + 5));
  }
  return values;
}

TEST(Constants, FoldToTheirValues) {
  for (const auto& [expression, value] : folded_values()) {
    const Result<std::string> output = compile(fmt::format("enable f16; fn f() {{ let x = {}; }}", expression));
    ASSERT_TRUE(output) << to_string(output.error());
    EXPECT_TRUE(output->contains(fmt::format("let x = {};", value))) << expression << "\n" << *output;
  }
}

TEST(Constants, HaveTheSameValuesInDawn) {
  SKIP_WITHOUT_DAWN();
  std::vector<std::string> shaders;
  for (const auto& [expression, value] : folded_values()) {
    const std::string_view type = value.starts_with("vec")                       ? ""
                                  : value.contains('.') && !value.ends_with('h') ? "f32"
                                                                                 : "";
    shaders.push_back(fmt::format("enable f16; const_assert all({0}({1}) == {0}({2}));", type, expression, value));
  }
  EXPECT_TRUE(testing::dawn_accepts(shaders));
}

TEST(Tour, IsAFixedPointOfReadingAndWriting) {
  const std::string once = compile(test_data("tour.wgsl")).value();
  EXPECT_EQ(compile(once).value(), once);
}

TEST(Tour, CutShortAnywhereIsAModuleOrALocatedError) {
  const std::string tour = test_data("tour.wgsl");
  for (std::size_t length = 0; length < tour.size(); length += stride) {
    const auto module = capture([&] { return read_text(tour.substr(0, length)); });
    EXPECT_TRUE(module || module.error().line > 0) << length;
  }
}

TEST(Mutants, AreLocatedErrorsOrAreWrittenAsValidText) {
  std::vector<std::string> outputs;
  for (const std::string& mutant : mutants(3000 / stride)) {
    const Result<std::string> output = compile(mutant);
    EXPECT_TRUE(output || output.error().line > 0) << mutant;
    if (!output) continue;
    EXPECT_EQ(compile(*output).value_or("not read back"), *output) << mutant;
    outputs.push_back(*output);
  }
  EXPECT_GT(outputs.size(), 100 / stride);
  SKIP_WITHOUT_DAWN();
  EXPECT_TRUE(testing::dawn_accepts(outputs));
}

}  // namespace
}  // namespace lacquer::wgsl
