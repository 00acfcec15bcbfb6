#include "shader/wgsl/corpus_test.h"
#include "testing/gpu.h"

namespace lacquer::wgsl {
namespace {

void expect_accepted_if_read(const std::string& text) {
  const Result<std::string> output = capture([&] { return write(read_text(text)); });
  if (!output) return;
  const auto module = capture([&] { return testing::shared_gpu().create_shader_module(*output); });
  // Optional features, such as dual-source blending, are the device's affair.
  if (!module && module.error().message.contains("Capability")) return;
  EXPECT_TRUE(module) << text.substr(0, text.find('\n')) << "\n" << to_string(module.error());
}

TEST(Wgpu, AcceptsAllThatIsWritten) {
  expect_accepted_if_read(test_data("tour.wgsl"));
  for (const Case& each : written_cases()) expect_accepted_if_read(each.text);
  for (const std::string& text : value_overloads()) expect_accepted_if_read(text);
  for (const std::string& text : texture_overloads()) expect_accepted_if_read(text);
  for (const std::string& text : mutants(3000)) expect_accepted_if_read(text);
}

TEST(Wgpu, RefusesTheStandardShadersThatAreRefusedOnItsBehalf) {
  for (const Case& each : written_cases()) {
    if (each.mark != '!') continue;
    EXPECT_FALSE(capture([&] { return testing::shared_gpu().create_shader_module(each.text); })) << each.line;
  }
}

}  // namespace
}  // namespace lacquer::wgsl
