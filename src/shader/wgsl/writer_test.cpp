#include <bit>
#include <cmath>

#include "shader/ir/checked.h"
#include "shader/wgsl/corpus_test.h"
#include "testing/dawn.h"

namespace lacquer::wgsl {
namespace {

template <class Node, class Edit>
std::shared_ptr<const Node> edited(const std::shared_ptr<const Node>& node, const Edit& edit) {
  auto copy = std::make_shared<Node>(*node);
  edit(*copy);
  return copy;
}

/// The lines of the output, run together.
std::string one_line(const ir::Module& module) {
  const std::string output = write(module);
  EXPECT_TRUE(compile(output)) << output;
  std::vector<std::string> lines;
  for (const std::string_view line : split(output, '\n'))
    if (!line.empty()) lines.emplace_back(trim(line));
  return join(lines, " ");
}

TEST(Writer, KeepsOnlyTheParenthesesThatAreNeeded) {
  for (const auto& [given, written] : std::initializer_list<std::pair<const char*, const char*>>{
           {"((a * a) + (a / a)) - a", "a * a + a / a - a"},
           {"a - (a - a) * (a * a)", "a - (a - a) * (a * a)"},
           {"(-a) * (-1) - (-(-a))", "-a * -1 - -(-a)"},
           {"(a & a) & (a & a) | a", "(a & a & (a & a)) | a"},
           {"1 << u32(a) + 1", "1i << (u32(a) + 1u)"},
           {"((a + 1) < a) && (a > 0) || a == 0", "(a + 1 < a && a > 0) || a == 0"},
           {"a < a >> 1", "a < (a >> 1u)"},
           {"vec2(a < a, a > a)", "vec2<bool>(a < a, (a > a))"},
       }) {
    EXPECT_EQ(one_line(read_text(fmt::format("fn f(a: i32) {{ _ = {}; }}", given))),
              fmt::format("fn f(a: i32) {{ _ = {}; }}", written));
  }
}

TEST(Writer, KeepsModulesApart) {
  const auto module_with = [](int k) {
    return read_text(
        fmt::format("const K = {}; struct S {{ x: i32 }} var<private> v: S; fn g() -> i32 {{ return v.x * K; }}", k));
  };
  ir::Module both = read_text("@fragment fn g() { let v_1 = 0; }");
  for (const int k : {2, 3, 2}) both.functions.insert(both.functions.end() - 1, module_with(k).function("g"));
  EXPECT_EQ(one_line(both),
            "const K: i32 = 2; const K_1: i32 = 3; struct S { x: i32, } struct S_1 { x: i32, } struct S_2 { x: i32, } "
            "var<private> v: S; var<private> v_1: S_1; var<private> v_2: S_2; "
            "fn g_1() -> i32 { return v.x * K; } fn g_2() -> i32 { return v_1.x * K_1; } "
            "fn g_3() -> i32 { return v_2.x * K; } @fragment fn g() { let v_1_1 = 0; }");
}

TEST(Writer, MendsNamesFromOtherLanguages) {
  const ir::FunctionRef plain = read_text("fn f() {}").functions[0];
  ir::Module module;
  for (const char* name : {"", "_", "__x", "2d", "a b.c", "loop", "filter", "vec4f", "mix", "read", "é\xFF"})
    module.functions.push_back(edited(plain, [&](ir::Function& each) { each.name = name; }));
  EXPECT_EQ(one_line(module),
            "fn v() { } fn v_() { } fn v_x() { } fn v2d() { } fn a_b_c() { } fn loop_1() { } fn filter_1() { } "
            "fn vec4f_1() { } fn mix_1() { } fn read_1() { } fn é_() { }");
}

TEST(Writer, TakesOneLocalDeclaredInManyPlaces) {
  const ir::FunctionRef once = read_text("fn f() { var x = 1; x++; }").functions[0];
  const ir::FunctionRef nested = edited(once, [&](ir::Function& each) {
    each.body.insert(each.body.begin() + 1, {ir::Scope{once->body}});
    each.body.insert(each.body.end(), once->body.begin(), once->body.end());
  });
  EXPECT_EQ(one_line({.functions = {once, nested}}),
            "fn f() { var x = 1; x++; } fn f_1() { var x = 1; { var x_1 = 1; x_1++; } x++; var x_2 = 1; x_2++; }");
}

TEST(Writer, WritesLoopsThatNoForCanHold) {
  const ir::FunctionRef plain = read_text("fn f() { for (var i = 0; i < 4; i++) { i *= 2; } }").functions[0];
  const auto with_longer = [&](ir::Block ir::Loop::* part) {
    return one_line({.functions = {edited(plain, [&](ir::Function& each) {
                       auto& loop = std::get<ir::Loop>(each.body[0].node);
                       (loop.*part).push_back(loop.body[0]);
                     })}});
  };
  EXPECT_EQ(with_longer(&ir::Loop::start), "fn f() { { var i = 0; i *= 2; for (; i < 4; i++) { i *= 2; } } }");
  EXPECT_EQ(with_longer(&ir::Loop::continuing),
            "fn f() { { var i = 0; loop { if !(i < 4) { break; } i *= 2; continuing { i++; i *= 2; } } } }");
}

TEST(Writer, EnablesOnlyWhatIsUsed) {
  EXPECT_EQ(one_line(read_text("enable f16; fn f() { _ = f32(1h); }")), "fn f() { _ = 1.0; }");
  const ir::Module module = read_text("fn f() { _ = subgroupAdd(1); }");
  EXPECT_TRUE(write(module, {.for_wgpu = false}).starts_with("enable subgroups;"));
  EXPECT_TRUE(write(module).starts_with("fn f()"));
}

TEST(Writer, FloatsReadBackExactly) {
  std::vector<float> values{0.0F, -0.0F, 7.038531e-26F, 1e-45F, std::numeric_limits<float>::max(), 1e9F, 0.1F};
  std::mt19937 random(1);
  while (values.size() < 2000) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    if (std::isfinite(value)) values.push_back(value);
  }
  ir::Function function{.name = "f"};
  for (const double value : values)
    function.body.emplace_back(ir::Evaluate{ir::checked::literal(ir::Scalar::f32, value, {})});
  const std::string output = write({.functions = {std::make_shared<const ir::Function>(function)}});
  const ir::Module module = read_text(output);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double read_back =
        std::get<double>(module.functions[0]->body[i].as<ir::Evaluate>()->value->constant().scalars[0]);
    EXPECT_EQ(std::bit_cast<std::uint64_t>(read_back), std::bit_cast<std::uint64_t>(double{values[i]})) << values[i];
  }
  SKIP_WITHOUT_DAWN();
  EXPECT_TRUE(testing::dawn_accepts(std::array{output}));
}

}  // namespace
}  // namespace lacquer::wgsl
