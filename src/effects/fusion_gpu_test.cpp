#include <random>

#include "base/text.h"
#include "effects/effects_test.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

/// Odd both ways, and large enough that 0.1% is a few pixels.
constexpr Size size{83, 61};

class FusedAndUnfused : public ::testing::Test {
 protected:
  void expect_same(const std::vector<std::string>& specs) {
    const Stack stack = stack_of(specs);
    EXPECT_TRUE(same_picture(render(fused_, stack, source_, 1.7), render(unfused_, stack, source_, 1.7)))
        << join(specs, " -e ");
  }

  void expect_same_for_all_pairs(const std::vector<std::string>& effects) {
    for (const std::string& first : effects)
      for (const std::string& second : effects) expect_same({first, second});
  }

  void expect_same_for_random_stacks(const std::vector<std::string>& effects, int count, unsigned seed) {
    std::mt19937 random(seed);
    while (count-- > 0) {
      std::vector<std::string> specs(3 + random() % 6);
      for (std::string& spec : specs)
        spec = effects[random() % effects.size()] + (random() % 4 == 0 ? ":weight=0.6" : "");
      expect_same(specs);
      fused_.forget_history();
      unfused_.forget_history();
    }
  }

  Image source_ = noise(size, 1);
  ImageRenderer fused_{shared_device()};
  ImageRenderer unfused_{shared_device(), {.fusion = Fusion::per_effect}};
};

TEST_F(FusedAndUnfused, AgreeForEveryPairOfAwkwardShaders) { expect_same_for_all_pairs(awkward_shaders()); }

TEST_F(FusedAndUnfused, AgreeForRandomStacksOfAwkwardShaders) {
  std::vector<std::string> effects = awkward_shaders();
  effects.append_range(reference_chain);
  expect_same_for_random_stacks(effects, 30, 2);
}

TEST_F(FusedAndUnfused, AgreeForRandomStacksOfTheCatalogue) {
  expect_same_for_random_stacks(shared_library().names(), 30, 3);
}

// `./dev pairs` runs this one.
TEST_F(FusedAndUnfused, DISABLED_AgreeForEveryPairOfTheCatalogue) {
  expect_same_for_all_pairs(shared_library().names());
}

TEST_F(FusedAndUnfused, AgreeForTheReferenceChainInEveryForm) {
  const Stack stack = stack_of(reference_chain);
  const Image expected = render(fused_, stack, source_);
  for (const Fusion fusion : {Fusion::full, Fusion::per_effect, Fusion::none}) {
    for (const PassForm form : {PassForm::fragment, PassForm::compute}) {
      ImageRenderer renderer(shared_device(), {.fusion = fusion, .form = form});
      EXPECT_TRUE(same_picture(render(renderer, stack, source_), expected));
    }
  }
}

TEST_F(FusedAndUnfused, AgreeForAStackTooLongForOnePass) {
  std::vector<std::string> specs(60);
  for (int i = 0; i < 60; ++i) specs[i] = i % 2 == 0 ? "vibrance:intensity=0.02" : "sepia:intensity=0.01";
  expect_same(specs);
}

// The cost model seldom fuses onto a reader of several texels on a software adapter, unless the producer is this cheap.
TEST_F(FusedAndUnfused, AgreeWhenAProducerIsEvaluatedForEachTexel) {
  for (const char* reader : {"warp_linear", "warp_nearest", "branchy"}) {
    const std::vector specs{awkward("generator"), awkward("private_state"), awkward(reader), awkward("threshold")};
    ASSERT_EQ(unwrap(explain(stack_of(specs), {.adapter = adapter_class(shared_device()), .size = size})).size(), 1)
        << reader;
    expect_same(specs);
  }
}

}  // namespace
}  // namespace lacquer::testing
