#include "ui/lines.h"

#include <plutovg.h>

#include <ranges>

namespace lacquer::ui {
namespace {

/// Boxes are snapped to pixels, which must not wrap text that was measured to fit.
constexpr double slack = 1;

/// With every line end as LF, and tabs as spaces.
std::u32string decode(const std::string& text) {
  std::u32string characters;
  plutovg_text_iterator_t reader;
  plutovg_text_iterator_init(&reader, text.data(), text.size(), PLUTOVG_TEXT_ENCODING_UTF8);
  for (char32_t before = 0; plutovg_text_iterator_has_next(&reader);) {
    const char32_t next = plutovg_text_iterator_next(&reader);
    if (next != '\n' || before != '\r') characters += next == '\r' ? U'\n' : next == '\t' ? U' ' : next;
    before = next;
  }
  return characters;
}

}  // namespace

double advance_of(const Paint& paint, char32_t character) {
  float advance = 0;
  plutovg_font_face_get_glyph_metrics(paint.font.get(), paint.font_size, character, &advance, nullptr, nullptr);
  return advance + paint.letter_spacing;
}

std::vector<Line> break_lines(const Paint& paint, double max_width) {
  std::vector<Line> lines;
  const std::u32string characters = decode(paint.text);
  for (const auto paragraph : std::views::split(characters, U'\n')) {
    std::u32string_view rest(paragraph);
    do {
      std::size_t end = 0, after_word = 0;
      double width = 0, width_after_word = 0;
      for (; end < rest.size(); ++end) {
        const double advance = advance_of(paint, rest[end]);
        if (end > 0 && rest[end] == ' ' && rest[end - 1] != ' ')
          std::tie(after_word, width_after_word) = std::pair(end, width);
        if (end > 0 && width + advance > max_width + slack) break;
        width += advance;
      }
      if (end < rest.size() && after_word > 0) std::tie(end, width) = std::pair(after_word, width_after_word);
      lines.push_back({std::u32string(rest.substr(0, end)), width});
      rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
    } while (!rest.empty());
  }
  return lines;
}

}  // namespace lacquer::ui
