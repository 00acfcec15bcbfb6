#include "base/embedded.h"
#include "shader/ir/walk.h"
#include "shader/limits.h"
#include "shader/reflect.h"
#include "shader/wgsl/corpus_test.h"
#include "testing/dawn.h"
#include "testing/errors.h"

namespace lacquer::wgsl {
namespace {

using testing::fails_with;

std::string replace_all(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

TEST(Reader, LineEndingsAndAByteOrderMarkChangeNothing) {
  const std::string tour = test_data("tour.wgsl");
  for (const std::string_view ending : {"\r\n", "\r"}) {
    EXPECT_EQ(compile("\xEF\xBB\xBF" + replace_all(tour, '\n', ending)).value(), compile(tour).value());
    EXPECT_TRUE(fails_with(compile(replace_all("// é\nconst a = 1;\nconst é = b;", '\n', ending)), "test.wgsl:3:11:"));
  }
}

TEST(Reader, BytesThatAreNotUtf8MayOnlyBeInComments) {
  EXPECT_TRUE(compile("// caf\xE9\n/* \xFF */ const a = 1;"));
  for (const std::string bytes : {"\xE9", "\xC0\x80", "\xED\xA0\x80", "\xF5\x80\x80\x80", "\x80"})
    EXPECT_TRUE(fails_with(compile("const a" + bytes), "1:8: error: this text is not UTF-8"));
  EXPECT_TRUE(fails_with(compile(std::string("const a\0 = 1;", 13)), "1:8: error: this character"));
}

TEST(Reader, AMissingSemicolonIsReportedOnItsOwnLine) {
  EXPECT_TRUE(fails_with(compile("const a = 1\n\nconst b = 2;"), "test.wgsl:1:12: error: expected ';'"));
}

TEST(Reader, KeepsTheCommentsThatOpenALine) {
  const Shader shader =
      read(make_source("test.wgsl", "// one\r\nconst a = 1; // no\n#ifdef X\n// no\n#endif\n  /* two\n*/"));
  ASSERT_EQ(shader.comments.size(), 2);
  EXPECT_EQ(shader.comments[0].text(), " one");
  EXPECT_EQ(shader.comments[1].text(), " two\n");
}

TEST(Reader, LeavesNothingAbstractOrUnfolded) {
  for (const ir::FunctionRef& function : ir::reach(read_text(test_data("tour.wgsl")).functions).functions) {
    ir::for_each_expr(function->body, [](const ir::Expr& expr) {
      EXPECT_FALSE(ir::is_abstract(ir::leaf_scalar(expr.type).value_or(ir::Scalar::f32))) << expr.where.text();
      const auto is_constant = [](const ir::ExprRef& arg) { return arg->op == ir::Op::constant; };
      if (expr.args.empty() || expr.op == ir::Op::call) return;
      EXPECT_FALSE(std::ranges::all_of(expr.args, is_constant)) << expr.where.text();
    });
  }
}

TEST(Reader, ReadsEachFileOfTheLibrary) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.name.starts_with("lib/") || !file.text.contains("#define_import_path")) continue;
    const auto shader = capture([&] { return read(embedded_source(file.name)); });
    EXPECT_TRUE(shader) << to_string(shader.error());
  }
}

TEST(Reflection, GivesBindingsEntryPointsAndLayout) {
  const ir::Module module = read_text(test_data("tour.wgsl"));
  const auto names = [](const auto& declarations) {
    std::vector<std::string> all;
    all.reserve(declarations.size());
    for (const auto& each : declarations) all.push_back(each->name);
    return join(all, " ");
  };
  EXPECT_EQ(names(ir::entry_points_of(module)), "vertex fragment gather");
  EXPECT_EQ(names(ir::bindings_of(module)), "image smooth_sampler settings particles shadow compare output");
  EXPECT_EQ(names(ir::bindings_of(module.function("gather"))), "particles output");

  const ir::Type& settings = module.global("settings")->type;
  std::vector<std::uint32_t> offsets;
  for (const ir::Member& member : settings.structure->members) offsets.push_back(member.offset);
  EXPECT_EQ(offsets, (std::vector<std::uint32_t>{0, 16, 48, 80, 128, 192}));
  EXPECT_EQ(ir::size_of(settings), 208);
  EXPECT_EQ(ir::size_of(ir::matrix_type(ir::Scalar::f32, 3, 3)), 48);
  EXPECT_EQ(ir::stride_of(ir::array_type(ir::vector_type(ir::Scalar::f16, 3), 2)), 8);
}

TEST(Directives, ChooseBranchesAndSubstituteValues) {
  const auto chosen = [](const std::string& lines) {
    const ReadOptions options{.defines = {{"ON", ""}, {"N", "3"}, {"OFF", "false"}}};
    const std::string text = "fn f() -> i32 { return\n" + replace_all(lines, '|', "\n") + "\n; }";
    const Result<std::string> output = compile(text, options);
    return output ? std::string(trim(split(*output, '\n')[1])) : to_string(output.error());
  };
  for (const auto& [lines, outcome] : std::initializer_list<std::pair<const char*, const char*>>{
           {"#ifdef ON|1|#else|2|#endif", "return 1;"},
           {"#ifndef ON // why|1|#else|2|#endif // ON", "return 2;"},
           {"#ifdef X|1|#else ifdef ON|2|#else ifdef N|3|#else|4|#endif", "return 2;"},
           {"#if N == 2|1|#else if N >= 3u|2|#endif", "return 2;"},
           {"#if N < 3|1|#else if OFF != false|2|#else if ON == true|3|#endif", "return 3;"},
           {"#ifdef X|#if Y == 1|$|#else|#import gone|#endif|#else|5|#endif", "return 5;"},
           {"#define M -4|#{M} * #N +|#N", "return -9;"},
           {"/*|#ifdef X|*/ 6", "return 6;"},
           {"#ifdef ON|1", "2:2: error: this has no #endif"},
           {"#endif", "has no #if"},
           {"#ifdef ON|#else|#else|#endif", "4:2: error: this #else has no #if"},
           {"#if M == 1|#endif", "'M' is not defined"},
           {"#if N = 1|#endif", "expected a comparison"},
           {"#ifdef|#endif", "expected a name, found the end of the line"},
           {"#improt a", "did you mean 'import'"},
           {"1 + #{OFF}", "2:1: error: '+' does not take"},
       }) {
    EXPECT_TRUE(chosen(lines).contains(outcome)) << lines << "\n" << chosen(lines);
  }
}

class Imports : public ::testing::Test {
 protected:
  Imports() {
    folder.write("maths.wgsl",
                 "#define_import_path my::maths\nconst K = 2.0;\nfn helper() -> f32 { return K; }\n"
                 "fn twice(x: f32) -> f32 { return x * helper(); }\n@fragment fn main() {}");
    folder.write("state.WGSL",
                 "#define_import_path my::deep::state\n#import my::maths::twice\n"
                 "@group(1) @binding(2) var<uniform> level: f32;\n#ifdef LOUD\nconst GAIN = 9.0;\n#endif");
    folder.write("sub/plain.wgsl", "#import \"../maths.wgsl\"::K\nfn third() -> f32 { return K + 1; }");
    folder.write("broken.wgsl", "#define_import_path broken\nfn ( /* \xFF");
    folder.write("wide.wgsl", "\xFF\xFE");
  }

  Result<ir::Module> load(const std::string& text, const ReadOptions& options = {}) {
    return capture([&] { return read(read_source(folder.write("main.wgsl", text)), options).module; });
  }

  testing::TemporaryFolder folder;
};

TEST_F(Imports, ComeInEveryForm) {
  for (const auto& [lines, use] : std::initializer_list<std::pair<const char*, const char*>>{
           {"#import my::maths::twice", "twice(1)"},
           {"#import my::maths::twice as double;", "double(1)"},
           {"#import my::maths::{K, twice,}", "twice(K)"},
           {"#import my::{\n  // Two.\n  maths::{twice},\n  deep::{state::level as l, state},\n}",
            "twice(l + state::level)"},
           {"#import my::maths", "maths::twice(1)"},
           {"#import my::maths as m, lacquer::color", "m::twice(color::luma(vec3(1)))"},
           {"#import my::deep", "deep::state::twice(1)"},
           {"#import my::maths K, twice", "twice(K)"},
           {"", "my::maths::twice(1)"},
           {"#define LOUD\n#import my::deep::state::{GAIN, twice}", "twice(GAIN)"},
           {"#import \"maths.wgsl\"::twice\n#import my::maths::twice", "twice(1)"},
           {"#import \"sub/plain.wgsl\" as p\n#import \"maths.wgsl\"", "twice(p::third())"},
       }) {
    const auto module = load(fmt::format("{}\nfn helper() -> f32 {{ return {}; }}", lines, use));
    ASSERT_TRUE(module) << to_string(module.error());
    EXPECT_EQ(module->functions.size(), 1);
    const std::string output = write(*module);
    EXPECT_TRUE(output.contains("return x * helper_1();") && !output.contains("@fragment")) << output;
    EXPECT_TRUE(compile(output)) << output;
  }
}

TEST_F(Imports, BringTheirBindings) {
  const ir::Module module = load("#import my::deep::state::level\nfn f() -> f32 { return level; }").value();
  EXPECT_TRUE(module.globals.empty());
  EXPECT_EQ(ir::bindings_of(module).at(0)->binding, (ir::BindingPoint{1, 2}));
}

TEST_F(Imports, ThatAreWrongSayWhy) {
  folder.write("a.wgsl", "#define_import_path a\n#import b");
  folder.write("b.wgsl", "#define_import_path b\n#import \"./a.wgsl\"");
  folder.write("typo.wgsl", "fn f() -> f32 {\n  return true;\n}");
  folder.write("one.wgsl", "#define_import_path twin");
  folder.write("two.wgsl", "#define_import_path twin");
  EXPECT_TRUE(fails_with(load("#import a"),
                         fmt::format("cycle: {0}/a.wgsl -> {0}/b.wgsl -> {0}/a.wgsl", folder.path().string())));
  for (const auto& [text, error] : std::initializer_list<std::pair<const char*, const char*>>{
           {"#import \"main.wgsl\"", "form a cycle"},
           {"#import my::math::twice", "did you mean 'my::maths'"},
           {"#import my::maths::{K, twise}", "1:24: error: my::maths has no 'twise'"},
           {"#import lacquer::color::lume", "did you mean 'luma'"},
           {"#import \"gone.wgsl\"::f", "there is no file \"gone.wgsl\""},
           {"#import \"sub\"", "there is no file"},
           {"#import broken::f", "broken.wgsl:2:4"},
           {"#import \"typo.wgsl\"::f\nfn g() { f(); }", "typo.wgsl:2:10"},
           {"#import twin", "two.wgsl define the module 'twin'"},
           {"#import my::maths::K\nconst K = 1;", "'K' is already declared in this file"},
           {"#import my::maths::K\nconst a = twice(K);", "'twice' is not declared"},
           {"#import my::maths::{K", "expected '}'"},
       }) {
    EXPECT_TRUE(fails_with(load(text), error));
  }
}

TEST_F(Imports, SearchOnlyTheFoldersThatTheyAreGivenAndReportThem) {
  const std::string text = "#import my::maths::K\n#import \"sub/gone.wgsl\"";
  EXPECT_TRUE(fails_with(compile(text), "no module provides 'my::maths::K'"));
  std::vector<std::string> files;
  EXPECT_TRUE(fails_with(compile(text, {.import_folders = {folder.path()}, .dependencies = &files}), "no file"));
  EXPECT_TRUE(std::ranges::contains(files, (folder / "maths.wgsl").string()));
  EXPECT_TRUE(std::ranges::contains(files, (folder / "sub/gone.wgsl").string()));

  files.clear();
  EXPECT_TRUE(load("#import lacquer::color::luma", {.dependencies = &files}));
  EXPECT_TRUE(files.empty());
}

TEST_F(Imports, HaveLimits) {
  std::string many;
  for (std::size_t i = 0; i <= limits::imported_files; ++i) {
    folder.write(fmt::format("chain{}.wgsl", i), fmt::format("#import \"chain{}.wgsl\"", i + 1));
    many +=
        fmt::format("#import {}\n", fmt::format("\"{}\"", folder.write(fmt::format("leaf{}.wgsl", i), "").string()));
  }
  EXPECT_TRUE(fails_with(load("#import \"chain0.wgsl\""), "imports nest more than"));
  EXPECT_TRUE(fails_with(load(many), "a shader may import"));
}

/// `pattern` for each number below `count`, with that number for `{0}` and the next for `{1}`.
std::string repeat(std::string_view pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

/// Each makes a shader that is deeper or larger for a larger number.
std::vector<std::string (*)(int)> growing_shaders() {
  static constexpr auto body = [](const std::string& text) { return "fn f(x: i32, b: bool) { " + text + " }"; };
  return {
      [](int n) { return body("_ = " + repeat("(", n) + "x" + repeat(")", n) + ";"); },
      [](int n) { return body("_ = " + repeat("abs(", n) + "x" + repeat(")", n) + ";"); },
      [](int n) { return body("_ = " + repeat("x - (", n) + "x" + repeat(")", n) + ";"); },
      [](int n) {
        return body("_ = " + repeat("b || b && b == x < x << 1u + 1u * u32(", n) + "b" + repeat(")", n) + ";");
      },
      [](int n) { return body("_ = " + repeat("!", n) + "b;"); },
      [](int n) { return body("_ = x" + repeat(" + x", n) + ";"); },
      [](int n) { return body("_ = vec2(x)" + repeat(".yx", n) + ";"); },
      [](int n) { return body(repeat("{{", n) + repeat("}}", n)); },
      [](int n) { return body(repeat("if b {{", n) + "_ = x" + repeat(" + x", 200) + ";" + repeat("}}", n)); },
      [](int n) { return body(repeat("if b {{}} else ", n) + "{}"); },
      [](int n) { return body(repeat("while b {{", n) + repeat("}}", n)); },
      [](int n) { return body(repeat("switch x{{default{{", n) + repeat("}}}}", n)); },
      [](int n) { return body("switch x { case " + repeat("{0},", n) + "default {} }"); },
      [](int n) { return "alias A = " + repeat("array<", n) + "f32" + repeat(",1>", n) + "; var<private> a: A;"; },
      [](int n) { return "struct S0 { a: f32 }" + repeat("struct S{1}{{a:S{0},b:S{0}}}", n); },
      [](int n) { return "struct S {" + repeat("m{0}: f32,", n) + "}"; },
      [](int n) { return "fn f(" + repeat("p{0}: f32,", n) + ") {}"; },
      [](int n) { return "fn f0() {}" + repeat("fn f{1}(){{f{0}();f{0}();}}", n); },
      [](int n) { return repeat("const c{0} = c{1};", n) + fmt::format("const c{} = 1;", n); },
      [](int n) { return "override o0 = 1;" + repeat("override o{1} = o{0};", n); },
      [](int n) { return "const c0 = 1;" + repeat("const c{1}=array(c{0},c{0});", n); },
      [](int n) { return fmt::format("const c = array<vec4f, {}>();", n); },

      [](int n) { return repeat("@fragment fn e{0}() {{}}", n); },
      [](int n) { return "const a" + repeat("a", n) + " = 1;"; },
      [](int n) {
        return "fn f0() -> i32 { return 1; }" +
               repeat("fn f{1}() -> i32 {{ return f{0}()" + repeat("+1", 200) + "; }}", std::min(n, 100));
      },
  };
}

TEST(Limits, AreRefusedAsSuchAndWhatIsJustWithinThemIsValid) {
  constexpr int far_too_many = 5000;
  std::vector<std::string> largest;
  for (const auto make : growing_shaders()) {
    int fits = 1;
    for (int refused = far_too_many, n = refused; refused > fits + 1; n = std::min(2 * fits, (fits + refused) / 2)) {
      const auto module = capture([&] { return read_text(make(n)); });
      ASSERT_TRUE(module ? n < far_too_many : module.error().code == Code::limit) << n << " of " << make(2);
      (module ? fits : refused) = n;
    }
    largest.push_back(compile(make(fits)).value());
  }
  EXPECT_TRUE(fails_with(compile("const c = array<f32, 1000000000>();"), "takes over"));
  EXPECT_TRUE(fails_with(compile("const c = array<f32, 16000>();" + repeat("const c{0} = c;", 300)), "add up to over"));
  SKIP_WITHOUT_DAWN();
  EXPECT_TRUE(testing::dawn_accepts(largest));
}

}  // namespace
}  // namespace lacquer::wgsl
