// Effects that are written at random give the same picture by every plan.

#include <random>

#include "base/text.h"
#include "effects/compose.h"
#include "effects/effects_test.h"
#include "gpu/texture.h"
#include "graph/executor.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

/// Writes effects that work on a colour `c`. In a template, each `$` and letter stands for a random piece of that kind.
class Author {
 public:
  explicit Author(unsigned seed) : random_(seed) {}

  std::string effect() {
    range_ = static_cast<Range>(random_() % 3);
    const std::string before =
        fmt::format("// @effect sampler={} space={} alpha={}\n{}", pick({"nearest", "nearest", "linear"}),
                    pick({"linear", "srgb"}), pick({"straight", "premultiplied"}),
                    "var<private> memory = vec4(0.5); fn recall(c: vec4f) -> vec4f { memory = mix(memory, c, 0.4); "
                    "return memory; }\n"
                    "fn tame(c: vec4f) -> vec4f { return clamp(c, vec4(0.0, 0.0, 0.0, 0.5), vec4(1.0)); }");
    return effect_text(expand("let p = vec2i(pos.xy); let size = vec2f(textureDimensions(source));\n"
                              "var c = $r;\n$s\n$s\nreturn tame(mix(c, $r, $f));",
                              3),
                       before);
  }

 private:
  /// How far an effect's reads go. Each kind has its own plans.
  enum class Range { own, nearby, anywhere };

  std::string_view pick(std::initializer_list<std::string_view> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string expand(std::string_view pattern, int depth) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i)
      text += pattern[i] == '$' ? piece(pattern[++i], depth) : std::string(1, pattern[i]);
    return text;
  }

  std::string piece(char kind, int depth) {
    switch (kind) {
      case 'f': return fmt::format("0.{}37", 10 + random_() % 80);
      case 'i': return fmt::format("({})", static_cast<int>(random_() % 5) - 2);
      case 'r': return expand(read(), depth);
      case 'w': return expand(range_ == Range::own ? "$r" : "textureLoad(source, p + vec2(i, $i - i), 0)", depth);
      case 'v': return expand(depth > 0 ? value() : pick({"c", "c.bgra", "vec4(uv, $f, $f)"}), depth - 1);
      default: return expand(depth > 1 ? statement() : "c = $v;", depth - 1);
    }
  }

  std::string_view read() {
    if (range_ == Range::own || random_() % 4 == 0)
      return pick({"textureSampleLevel(source, s, uv, 0.0)", "textureLoad(source, p, 0)"});
    if (range_ == Range::nearby)
      return pick({"textureLoad(source, p + vec2($i, $i), 0)", "textureLoad(source, p - 2 * vec2($i, $i), 0)",
                   "textureSampleLevel(source, s, uv + vec2f($i, $i) / size, 0.0)",
                   "textureSampleLevel(source, s, (pos.xy + 0.75 * vec2f($i, $i)) / size, 0.0)"});
    return pick({"textureSampleLevel(source, s, uv.yx * 2.0 * $f - 0.1, 0.0)", "textureLoad(source, p.yx * $i + 9, 0)",
                 "textureSampleLevel(source, s, uv + 0.1 * textureLoad(source, p, 0).rg, 0.0)"});
  }

  std::string_view value() {
    return pick({"mix($v, $v, $f)", "($v * $v)", "abs($v - $f)", "max($v, $r)", "(0.5 + 0.5 * sin(3.0 * $v))",
                 "sqrt(abs($v) + 0.1)", "(floor($v * 4.0 + $f) / 4.0)", "select($v, $v, c > vec4($f))", "recall($v)"});
  }

  std::string_view statement() {
    return pick({"c = $v;", "if c.r > $f { $s } else { $s }", "if uv.y < $f && c.g > $f { return tame($v); }",
                 "if c.b > 0.5 + $f { discard; }", "switch p.x % 3 { case 0: { $s } case 1: { c = $r; } default: {} }",
                 "for (var i = -2; i <= 1; i++) { c = mix(c, $w, 0.3); }",
                 "for (var i = 0; i < 3; i++) { if c.g > $f { continue; } c = mix($v, $w, 0.5); }",
                 "for (var i = 0; i < i32(c.r * 3.0 + $f); i++) { c = mix(c, $r, 0.5); if i > 2 { break; } }"});
  }

  std::mt19937 random_;
  Range range_ = Range::own;
};

/// Plans for any profile, and runs the plan on the device that there is.
class GeneratedEffects : public ::testing::Test {
 protected:
  GeneratedEffects() { gpu::upload(shared_gpu(), source_, picture_.pixels); }

  static graph::Profile without_tiles() {
    graph::Profile profile = graph::profile_for(shared_gpu());
    profile.tile_tiling.reset();
    return profile;
  }

  /// It finds memory so dear that it takes the boldest plans.
  static graph::Profile eager(AdapterClass adapter) {
    graph::Profile profile = graph::profile_for(adapter);
    profile.packs_halves_quickly = graph::profile_for(shared_gpu()).packs_halves_quickly;
    profile.store *= 8;
    return profile;
  }

  Image render(const Stack& stack, const graph::Profile& profile, Fusion fusion) {
    const Frame frame{{source_.handle, source_.view}, {target_.handle, target_.view}};
    const Snapshot snapshot = take_snapshot(stack, frame, {}, false);
    LastingTextures none;
    const graph::Graph graph = compose(snapshot, frame, none, {});
    graph::Scheduler scheduler(shared_gpu(), profile);
    const graph::ScheduleRef schedule = scheduler.schedule(graph, fusion, true);
    schedule->wait();
    if (schedule->error()) throw Failure(*schedule->error());
    for (const graph::Pass& pass : schedule->plan.passes) count_plans(pass.program);

    graph::Executor executor(shared_gpu());
    const gpu::CommandEncoder encoder = shared_gpu().create_encoder();
    executor.record(encoder, graph, *schedule, nullptr);
    shared_gpu().submit(encoder);
    Image result = picture_;
    gpu::download(shared_gpu(), target_, result.pixels);
    return result;
  }

  void count_plans(const graph::Program& program) {
    for (const graph::Program::Step& step : program.steps)
      if (step.fused[0] && !step.kernel->inputs[0].reads.only_own()) ++(step.tiled ? fused_in_tile_ : fused_by_texel_);
  }

  /// Several workgroups each way, and not a whole number of them.
  Image picture_ = noise({83, 71}, 1);
  gpu::Texture source_ = gpu::create_texture(shared_gpu(), picture_.size, WGPUTextureFormat_RGBA16Float);
  gpu::Texture target_ = gpu::create_texture(shared_gpu(), picture_.size, WGPUTextureFormat_RGBA16Float);
  int fused_in_tile_ = 0;
  int fused_by_texel_ = 0;
};

TEST_F(GeneratedEffects, GiveTheSamePictureFusedAndUnfused) {
  const char* more = std::getenv("LACQUER_GENERATED_STACKS");
  const auto stacks = static_cast<unsigned>(parse_number(more ? more : "").value_or(10));
  for (unsigned seed = 0; seed < stacks; ++seed) {
    Author author(seed);
    Stack stack;
    std::vector<std::string> texts(3);
    for (std::string& text : texts) unwrap(stack.add(unwrap(Library().add("generated", text = author.effect()))));
    const graph::Profile profile = eager(seed % 4 == 3 ? AdapterClass::software : AdapterClass::discrete);
    EXPECT_TRUE(same_picture(render(stack, profile, Fusion::full), render(stack, without_tiles(), Fusion::per_effect)))
        << "seed " << seed << '\n'
        << join(texts, "\n\n");
  }
  EXPECT_GT(fused_in_tile_, 2);
  EXPECT_GT(fused_by_texel_, 2);
}

TEST_F(GeneratedEffects, TilesGiveTheSamePictureForEveryStencil) {
  for (const std::string& stencil : {awkward("box_blur"), std::string("sharpen"), std::string("sobel_edge"),
                                     std::string("cas:weight=0.5"), std::string("emboss")}) {
    const Stack stack = stack_of({"color_split", "film_grain", stencil, "posterize"});
    const int before = fused_in_tile_;
    EXPECT_TRUE(same_picture(render(stack, eager(AdapterClass::discrete), Fusion::full),
                             render(stack, without_tiles(), Fusion::per_effect)))
        << stencil;
    EXPECT_EQ(fused_in_tile_, before + 1) << stencil;
  }
}

}  // namespace
}  // namespace lacquer::testing
