#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "editor/code/syntax.h"
#include "editor/code/text_buffer.h"

namespace lacquer::editor {
namespace {

using enum TextBuffer::Motion;
using Action = std::function<void(TextBuffer&)>;

/// `|` is the cursor, and `^` the other end of a selection.
TextBuffer marked(std::string text) {
  std::size_t anchor = text.find('^'), cursor = text.find('|');
  if (anchor == text.npos) anchor = cursor;
  if (anchor != cursor) --(anchor < cursor ? cursor : anchor);
  std::erase_if(text, [](char c) { return c == '^' || c == '|'; });
  TextBuffer buffer(text);
  buffer.select(anchor, cursor);
  return buffer;
}

std::string marks_of(const TextBuffer& buffer) {
  const auto [begin, end] = buffer.selection();
  std::string text = buffer.text();
  text.insert(end, buffer.cursor() == end ? "|" : "^");
  return begin == end ? text : text.insert(begin, buffer.cursor() == end ? "^" : "|");
}

Action moving(TextBuffer::Motion motion, bool extends = false) {
  return [=](TextBuffer& buffer) { buffer.move(motion, extends); };
}
Action erasing(TextBuffer::Motion motion) {
  return [=](TextBuffer& buffer) { buffer.erase(motion); };
}
Action finding(const char* needle, bool backwards) {
  return [=](TextBuffer& buffer) { buffer.find(needle, backwards); };
}
void comment(TextBuffer& buffer) { buffer.toggle_comment("//"); }
void down_twice(TextBuffer& buffer) {
  buffer.move_lines(1);
  buffer.move_lines(1);
}

struct Case {
  const char* before;
  Action action;
  const char* after;
};

const Case cases[] = {
    {"é|€", moving(right), "é€|"},
    {"é|€", moving(left, true), "|é^€"},
    {"a^bc|d", moving(left), "a|bcd"},
    {"a|\r\nb", moving(right), "a\r\n|b"},
    {"|a\r\nb", moving(line_end), "a|\r\nb"},
    {"let| my_name.x", moving(word_right), "let my_name|.x"},
    {"a += |b", moving(word_left), "a |+= b"},
    {"  ab|", moving(line_start), "  |ab"},
    {"  |ab", moving(line_start), "|  ab"},
    {"abcde|f\nx\n\tyz", down_twice, "abcdef\nx\n\ty|z"},
    {"a|b", down_twice, "ab|"},
    {"a€|", erasing(left), "a|"},
    {"a\n  b\n    |c", erasing(left), "a\n  b\n  |c"},
    {"a|\nb", erasing(right), "a|b"},
    {"one two|", erasing(word_left), "one |"},
    {"a^b|c", [](TextBuffer& buffer) { buffer.insert("1\r\n2"); }, "a1\n2|c"},
    {"  a; |", &TextBuffer::break_line, "  a;\n  |"},
    {"  if a {|}", &TextBuffer::break_line, "  if a {\n    |\n  }"},
    {"\tf(|", &TextBuffer::break_line, "\tf(\n\t\t|"},
    {" {\n    {}\n    |", [](TextBuffer& buffer) { buffer.type("}"); }, " {\n    {}\n }|"},
    {"a|", &TextBuffer::indent, "a   |"},
    {"^a\n\nb\n|c", &TextBuffer::indent, "^    a\n\n    b\n|c"},
    {"  ^a\n    b\n c|", &TextBuffer::outdent, "^a\n  b\nc|"},
    {"  a^\n\n    b|", comment, "  // a^\n\n  //   b|"},
    {"// ^a\n  //b|", comment, "^a\n  b|"},
    {"^// a\nb|", comment, "^// // a\n// b|"},
    {"Ab ^ab| aB", finding("ab", false), "Ab ab ^aB|"},
    {"Ab ab ^aB|", finding("ab", false), "^Ab| ab aB"},
    {"Ab ab ^aB|", finding("ab", true), "Ab ^ab| aB"},
    {"^Ab| ab aB", finding("ab", true), "Ab ab ^aB|"},
};

TEST(TextBuffer, DoesWhatEachKeyShould) {
  for (const Case& each : cases) {
    TextBuffer buffer = marked(each.before);
    each.action(buffer);
    EXPECT_EQ(marks_of(buffer), each.after) << each.before;
  }
}

TEST(TextBuffer, FindsPlacesWordsAndBrackets) {
  const TextBuffer buffer = marked("x\n\té = f(a[0], (b))|;");
  EXPECT_EQ(buffer.at_place(2, 3), 5U);
  EXPECT_EQ(buffer.at_place(99, 99), buffer.text().size());
  EXPECT_EQ(buffer.cell_of(5), 5U);
  EXPECT_EQ(buffer.at_cell(1, 1.9), 2U);
  EXPECT_EQ(buffer.at_cell(1, 2.1), 3U);
  EXPECT_EQ(buffer.view(buffer.word_at(5)), "é");
  EXPECT_EQ(buffer.brackets()->second, buffer.text().find('('));
}

TEST(TextBuffer, KeepsItsLinesAndItsCursorWhateverIsDone) {
  std::mt19937 random(1);
  TextBuffer buffer("\x80\n\x80\xC3 {\r\n\t€\r\n");
  for (int step = 0; step < 20000; ++step) {
    if (step % 40 == 39) buffer.assign(marked(cases[random() % std::size(cases)].before).text() + "\n\x80\r\n");
    if (step % 3 == 0) buffer.select(random() % 16, random() % 16);
    cases[random() % std::size(cases)].action(buffer);
    ASSERT_EQ(buffer.line_count(), std::ranges::count(buffer.text(), '\n') + 1U);
    ASSERT_LE(buffer.cursor(), buffer.line_range(buffer.line_of(buffer.cursor())).end);
    ASSERT_LE(buffer.word_at(buffer.cursor()).end, buffer.text().size());
  }
}

/// A letter for each byte's token.
std::string letters(const Syntax& syntax, std::string_view line, int depth = 0) {
  std::string result;
  for (const Token token : syntax.highlight(line, depth)) result += " .cktbfnsad@y"[static_cast<int>(token)];
  return result;
}

TEST(Syntax, ColoursShadersByTheirBackEnd) {
  const Syntax wgsl = Syntax::wgsl();
  EXPECT_EQ(letters(wgsl, "@vertex fn go(step: f32) { step(1e-3, .5); } // x"),
            /*         */ "aaaaaaa kk ff.    . ttt. . bbbb.nnnn. nn.. . cccc");
  EXPECT_EQ(letters(wgsl, "// @param a float 1 0 2 step=1 Up to 2"),
            /*         */ "ccc@@@@@@  ttttttnnnnnnyyyyyyncccccccc");
  EXPECT_EQ(letters(wgsl, "#import a"), "ddddddd  ");
  EXPECT_EQ(letters(wgsl, "/* */ */1", 1), "ccccccccn");
}

TEST(Syntax, ColoursTomlAndJson) {
  EXPECT_EQ(letters(Syntax::of_data("a.TOML"), "[[mesh]] # x"), "kkkkkkkk ccc");
  EXPECT_EQ(letters(Syntax::of_data("a.toml"), "a = ['#', true]"), "y . .sss. nnnn.");
  EXPECT_EQ(letters(Syntax::of_data("a.toml"), "[1, 2]"), ".n. n.");
  EXPECT_EQ(letters(Syntax::of_data("a.json"), R"({"a": "\"", "b\)"), ".yyy. ssss. sss");
}

}  // namespace
}  // namespace lacquer::editor
