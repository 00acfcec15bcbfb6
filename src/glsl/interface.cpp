#include "glsl/interface.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer::glsl {
namespace {

using Role = Declared::Role;
using Statement = std::span<const Token>;

const std::map<std::string_view, std::string_view> old_spellings{
    {"texture2D", "texture"},          {"texture2DProj", "textureProj"},    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"}, {"texture2DGradEXT", "textureGrad"}, {"texture2DProjLod", "textureProjLod"},
    {"textureCube", "texture"},
};

/// Names in some version of GLSL, and qualifiers or types in another.
const std::set<std::string_view> new_keywords{
    "active",    "buffer", "centroid",   "coherent",  "common",    "filter",    "flat",   "noperspective",
    "partition", "patch",  "precise",    "readonly",  "resource",  "restrict",  "sample", "sampler",
    "shared",    "smooth", "subroutine", "writeonly", "texture1D", "texture3D",
};

/// Functions that WebGL lacks in one version or both, so that its shaders write their own.
const std::set<std::string_view> new_functions{
    "acosh",
    "asinh",
    "atanh",
    "bitCount",
    "bitfieldExtract",
    "bitfieldInsert",
    "bitfieldReverse",
    "cosh",
    "determinant",
    "findLSB",
    "findMSB",
    "fma",
    "frexp",
    "inverse",
    "isinf",
    "isnan",
    "ldexp",
    "modf",
    "outerProduct",
    "packSnorm4x8",
    "packUnorm4x8",
    "round",
    "roundEven",
    "sinh",
    "tanh",
    "texelFetch",
    "texture",
    "transpose",
    "trunc",
    "unpackSnorm4x8",
    "unpackUnorm4x8",
};

const std::map<std::string_view, Role> qualifiers{
    {"uniform", Role::uniform},      {"in", Role::input},
    {"varying", Role::input},        {"attribute", Role::input},
    {"out", Role::output},           {"flat", Role::global},
    {"smooth", Role::global},        {"centroid", Role::global},
    {"sample", Role::global},        {"invariant", Role::global},
    {"noperspective", Role::global}, {"layout", Role::global},
    {"highp", Role::global},         {"mediump", Role::global},
    {"lowp", Role::global},
};

/// The length of a bracket and what is in it.
std::size_t bracket_length(Statement tokens) {
  int depth = 0;
  const auto close =
      std::ranges::find_if(tokens, [&](const Token& token) { return (depth += bracket_step(token)) <= 0; });
  return close == tokens.end() ? tokens.size() : close - tokens.begin() + 1;
}

/// Up to a semicolon, or the end of a function's body.
std::size_t statement_length(Statement tokens) {
  std::size_t end = 0;
  while (end < tokens.size()) {
    const bool is_last = tokens[end] == ";" || (tokens[end] == "{" && end > 0 && tokens[end - 1] == ")");
    end += bracket_length(tokens.subspan(end));
    if (is_last) break;
  }
  return end;
}

class InterfaceReader {
 public:
  explicit InterfaceReader(const Tokens& comments) {
    for (const Token& comment : comments)
      if (trim(comment.where.text()).starts_with('='))
        defaults_[{comment.where.source.get(), comment.where.offset}] = comment.where;
  }

  void read(Statement statement) {
    Declared common;
    const Statement rest = read_qualifiers(statement, common);
    const bool is_block = rest.size() > 1 && rest[1] == "{";
    if (common.role == Role::uniform && !rest.empty() &&
        (rest[0].text.contains("sampler") || rest[0].text.starts_with("texture")))
      common.role = Role::handle;
    if (is_block) common.role = Role::global;
    if (common.role == Role::global || common.role == Role::handle)
      output.append_range(statement.first(statement.size() - rest.size()));

    bool in_value = false;
    for (std::size_t i = 0; i < rest.size();) {
      const Token& token = rest[i];
      const std::size_t length = bracket_length(rest.subspan(i));
      const bool is_name = !in_value && i > 0 && token.is_word() && i + 1 < rest.size() &&
                           std::string_view(",;=[").contains(rest[i + 1].text);
      if (is_name) {
        common.name = token.text;
        common.where = token.where;
        declared.push_back(common);
      }
      if ((token == "," || token == ";") && !std::exchange(in_value, false) && common.role == Role::uniform &&
          common.where.source)
        add_default(rest[0], common.where);
      in_value |= token == "=";
      output.append_range(rest.subspan(i, length));
      i += length;
    }
  }

  Tokens output;
  std::vector<Declared> declared;

 private:
  static Statement read_qualifiers(Statement rest, Declared& into) {
    while (!rest.empty() && qualifiers.contains(rest[0].text)) {
      into.role = std::max(into.role, qualifiers.at(rest[0].text));
      const Statement qualifier = rest.first(rest[0] == "layout" ? 1 + bracket_length(rest.subspan(1)) : 1);
      for (std::size_t i = 0; i + 2 < qualifier.size(); ++i) {
        into.has_binding |= qualifier[i] == "binding";
        if (qualifier[i] == "location")
          into.location = static_cast<std::uint32_t>(std::min(parse_number(qualifier[i + 2].text).value_or(0), 1024.0));
      }
      rest = rest.subspan(qualifier.size());
    }
    return rest;
  }

  /// From the next comment on the name's line, if that starts with `=`. Words after the value are a description.
  void add_default(const Token& type, const Location& name) {
    const auto next = defaults_.lower_bound({name.source.get(), name.offset});
    if (next == defaults_.end() || next->second.source != name.source) return;
    const Location& comment = next->second;
    const std::string_view between =
        std::string_view(name.source->text).substr(name.offset, comment.offset - name.offset);
    const std::size_t semicolon = between.find(';');
    if (between.find_first_of("\r\n") != between.npos || between.rfind(';') != semicolon) return;

    const Tokens words = lex(comment);
    std::size_t end = 1;
    if (end < words.size() && (words[end] == "-" || words[end] == "+")) ++end;
    if (end++ >= words.size()) fail(Code::syntax, comment, "expected the uniform's default after '='");
    if (end < words.size() && words[end] == "(" && words[end - 1].is_word())
      end += bracket_length(Statement(words).subspan(end));
    output.append_range(generated(fmt::format("= {}(", type.text), comment));
    output.append_range(Statement(words).subspan(1, end - 1));
    output.append_range(generated(")", comment));
  }

  std::map<std::pair<const Source*, std::uint32_t>, Location> defaults_;
};

}  // namespace

void modernize(Tokens& tokens) {
  const auto is_followed_by = [&](const Token& token, const auto& test) {
    return &token != &tokens.back() && test((&token)[1]);
  };
  const auto is_called = [&](const Token& token) {
    return is_followed_by(token, [](const Token& next) { return next == "("; });
  };
  std::set<std::string> own_names;
  int depth = 0;
  for (const Token& token : tokens) {
    depth += bracket_step(token);
    if (!new_functions.contains(token.text) && !old_spellings.contains(token.text)) continue;
    const bool is_defined = depth == 0 && &token != tokens.data() && (&token)[-1].is_word();
    if (is_called(token) ? is_defined : token == "texture") own_names.insert(token.text);
  }
  // A variable called `texture` is in the way only of the calls that are about to take its name.
  if (std::ranges::none_of(
          tokens, [&](const Token& token) { return old_spellings.contains(token.text) && is_called(token); }) &&
      !find_function(tokens, "texture"))
    own_names.erase("texture");

  for (Token& token : tokens) {
    if (!token.is_word()) continue;
    const bool is_name =
        new_keywords.contains(token.text) && !is_followed_by(token, [](const Token& next) { return next.is_word(); });
    if (is_name || own_names.contains(token.text))
      token.text += '_';
    else if (old_spellings.contains(token.text) && is_called(token))
      token.text = old_spellings.at(token.text);
    else if (token == "gl_FragColor" || token == "gl_FragData")
      token.text = token == "gl_FragColor" ? "frag_color_" : "frag_data_";
  }
}

std::vector<Declared> take_interface(Tokens& tokens, const Tokens& comments) {
  InterfaceReader reader(comments);
  for (Statement rest = tokens; !rest.empty();) {
    const std::size_t length = statement_length(rest);
    reader.read(rest.first(length));
    rest = rest.subspan(length);
  }
  tokens = std::move(reader.output);
  return std::move(reader.declared);
}

}  // namespace lacquer::glsl
