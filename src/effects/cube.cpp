#include "effects/cube.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer {
namespace {

using Rgb = std::array<float, 3>;
using Texel = std::array<float, 4>;

// shaders/lib/lut.wgsl describes the layout.
constexpr std::uint32_t row_length = 512;
constexpr std::size_t header_length = 5;
constexpr Texel signature{-'C', -'U', -'B', -'E'};

constexpr double largest_number = 1e37;
constexpr std::string_view blanks = " \t";

struct Table {
  std::size_t size = 0;  ///< Entries along one axis; 0 if the file has no such table.
  Rgb low{0, 0, 0};
  Rgb high{1, 1, 1};
  Location domain_line;
};

Texel texel(const Rgb& rgb, std::size_t extra) { return {rgb[0], rgb[1], rgb[2], static_cast<float>(extra)}; }

/// Takes the first word off `text`, which starts with one.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trim(text.substr(word.size()));
  return word;
}

class Reader {
 public:
  explicit Reader(const SourceRef& source) : file_{source} {}

  Image run() {
    for (std::string_view rest = file_.source->text; !rest.empty();) {
      const std::string_view whole = rest.substr(0, rest.find_first_of("\r\n"));
      rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
      const std::string_view line = trim(whole.substr(0, whole.find('#')));
      if (line.empty()) continue;
      line_ = line;
      if (std::string_view("0123456789+-.").contains(line[0]))
        read_entry();
      else
        read_keyword();
    }
    if (entry_count() == 0) fail_in(Code::syntax, file_.source->name, "there is no LUT_3D_SIZE or LUT_1D_SIZE");
    if (entries_.size() < entry_count())
      refuse(Code::syntax, line_, fmt::format("the table ends after {} of {} entries", entries_.size(), entry_count()));
    // DOMAIN_MIN and DOMAIN_MAX are about the file's input, which goes to the 1D table if there is one.
    if (Table& first = curves_.size > 0 ? curves_ : cube_; domain_.domain_line.source) {
      if (first.domain_line.source && (first.low != domain_.low || first.high != domain_.high))
        fail(Code::bad_value, first.domain_line, "this range disagrees with DOMAIN_MIN and DOMAIN_MAX");
      domain_.size = first.size;
      first = domain_;
    }
    for (const Table& table : {curves_, cube_})
      if (!std::ranges::equal(table.low, table.high, std::less{}))
        fail(Code::bad_value, table.domain_line, "the domain's minimum must be under its maximum");
    return lay_out();
  }

 private:
  [[noreturn]] void refuse(Code code, std::string_view part, std::string message, std::string hint = {}) const {
    fail(code, file_.of(part), std::move(message), std::move(hint));
  }

  std::size_t entry_count() const { return curves_.size + cube_.size * cube_.size * cube_.size; }

  /// All that is in `text`.
  template <std::size_t count>
  std::array<float, count> numbers(std::string_view text) const {
    std::array<float, count> values{};
    std::size_t found = 0;
    for (; found < count && !text.empty(); ++found) {
      const std::string_view word = take_word(text);
      const std::optional<double> number = parse_number(word);
      if (!number || std::abs(*number) > largest_number)
        refuse(Code::syntax, word, fmt::format("expected a number from -{0} to {0}", largest_number),
               word.contains(',') ? "write decimal points, and put spaces between numbers" : "");
      values[found] = static_cast<float>(*number);
    }
    if (found < count || !text.empty())
      refuse(Code::syntax, line_, fmt::format("expected {} number{} on this line", count, count == 1 ? "" : "s"));
    return values;
  }

  void read_entry() {
    if (entry_count() == 0) refuse(Code::syntax, line_, "LUT_3D_SIZE or LUT_1D_SIZE must come before the table");
    if (entries_.size() == entry_count())
      refuse(Code::syntax, line_, fmt::format("the table has more than the {} entries of its size", entry_count()));
    entries_.push_back(numbers<3>(line_));
  }

  void read_size(std::string_view text, Table& table, std::size_t limit) const {
    const float size = numbers<1>(text)[0];
    if (table.size > 0) refuse(Code::syntax, line_, "the size is given twice");
    if (size < 2 || size != std::trunc(size)) refuse(Code::bad_value, text, "the size must be a whole number from 2");
    if (size > static_cast<float>(limit)) refuse(Code::limit, text, fmt::format("the size can be {} at most", limit));
    table.size = static_cast<std::size_t>(size);
  }

  void read_range(std::string_view text, Table& table) const {
    const auto [low, high] = numbers<2>(text);
    table.low.fill(low);
    table.high.fill(high);
    table.domain_line = file_.of(line_);
  }

  void read_keyword() {
    std::string_view text = line_;
    const std::string_view word = take_word(text);
    const auto is = [&](std::string_view keyword) { return equal_ignoring_case(word, keyword); };
    if (is("TITLE")) return;
    if (!entries_.empty()) refuse(Code::syntax, word, "expected a number", "keywords come before the table");
    if (is("LUT_1D_SIZE")) return read_size(text, curves_, max_cube_curve);
    if (is("LUT_3D_SIZE")) return read_size(text, cube_, max_cube_side);
    if (is("LUT_1D_INPUT_RANGE")) return read_range(text, curves_);
    if (is("LUT_3D_INPUT_RANGE")) return read_range(text, cube_);
    if (is("LUT_IN_VIDEO_RANGE") || is("LUT_OUT_VIDEO_RANGE"))
      refuse(Code::unsupported, word, "the table is for video levels", "export it with full (data) levels");
    if (!is("DOMAIN_MIN") && !is("DOMAIN_MAX"))
      refuse(Code::unknown_name, word, "this is not a keyword of .cube files",
             suggest(word, {{"TITLE", "LUT_1D_SIZE", "LUT_3D_SIZE", "DOMAIN_MIN", "DOMAIN_MAX", "LUT_1D_INPUT_RANGE",
                             "LUT_3D_INPUT_RANGE"}}));
    (is("DOMAIN_MIN") ? domain_.low : domain_.high) = numbers<3>(text);
    domain_.domain_line = file_.of(line_);
  }

  Image lay_out() {
    const auto rows = static_cast<std::uint32_t>((header_length + entries_.size() + row_length - 1) / row_length);
    Image image{.size = {row_length, rows}, .format = PixelFormat::rgba32f, .encoding = {}};
    image.pixels.resize(image.size.area() * sizeof(Texel));
    std::size_t written = 0;
    const auto write = [&](const Texel& next) {
      std::memcpy(&image.pixels[sizeof next * written++], &next, sizeof next);
    };
    // The 1D table's length is in two parts, since some devices read the image as half floats.
    for (const Texel& each :
         {texel(cube_.low, cube_.size), texel(cube_.high, curves_.size > 0 ? 1 : 0),
          texel(curves_.low, curves_.size / 256), texel(curves_.high, curves_.size % 256), signature})
      write(each);
    std::ranges::rotate(entries_, entries_.begin() + static_cast<std::ptrdiff_t>(curves_.size));
    for (const Rgb& entry : entries_) write(texel(entry, 1));
    return image;
  }

  Location file_;
  std::string_view line_;  ///< Without its comment.
  Table curves_;
  Table cube_;
  Table domain_;
  std::vector<Rgb> entries_;  ///< Those of the 1D table come first.
};

}  // namespace

bool is_cube_path(std::string_view path) { return to_lower(path).ends_with(".cube"); }

Image read_cube(const SourceRef& source) { return Reader(source).run(); }

bool is_color_table(const Image& image) {
  Texel found{};
  if (image.format != PixelFormat::rgba32f || image.pixels.size() < header_length * sizeof found) return false;
  std::memcpy(&found, &image.pixels[(header_length - 1) * sizeof found], sizeof found);
  return found == signature;
}

}  // namespace lacquer
