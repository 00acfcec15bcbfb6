#include "effects/declarations.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"

namespace lacquer {
namespace {

using graph::Sampling;

constexpr std::string_view phase_names[] = {"gi", "hdr_post", "ldr_post", "overlay"};

Sampling::Filter read_filter(const Annotation::Option& option) {
  return static_cast<Sampling::Filter>(option.choice({"nearest", "linear"}));
}

void read_effect(Annotation& line, Declarations& out) {
  while (const auto option = line.option()) {
    if (option->is("phase")) {
      out.effect.phase = static_cast<Phase>(option->choice(phase_names));
    } else if (option->is("order")) {
      const double order = option->number();
      if (order != std::trunc(order) || std::abs(order) > 1e9)
        fail(Code::bad_value, option->value, "'order' needs a whole number");
      out.effect.order = static_cast<int>(order);
    } else if (option->is("sampler")) {
      out.sampling.filter = read_filter(*option);
    } else if (option->is("jitter")) {
      out.wants_jitter = option->flag();
    } else if (!read_encoding(*option, out.effect.encoding)) {
      option->refuse({{"phase", "order", "sampler", "space", "alpha", "jitter"}});
    }
  }
  out.effect.description = read_description(line);
}

Declarations::Pass read_pass(Annotation& line) {
  const Location name = line.word("a name");
  Declarations::Pass pass{.name = std::string(name.text()), .where = name};
  if (pass.name == "input" || pass.name.find_first_of(".=") != std::string::npos)
    fail(Code::contract, name, fmt::format("a pass cannot be called '{}'", pass.name));
  pass.entry = pass.name == "output" ? "fragment" : pass.name;
  while (const auto option = line.option()) {
    if (option->is("entry")) {
      pass.entry = option->value.text();
    } else if (option->is("scale")) {
      pass.scale = option->number();
      if (pass.scale <= 0 || pass.scale > 4)
        fail(Code::bad_value, option->value, "'scale' must be above 0, and at most 4");
    } else if (option->is("size")) {
      pass.size = option->value;
    } else if (option->is("when")) {
      pass.when = option->value;
    } else if (option->is("format")) {
      pass.full_precision = option->choice({"rgba16float", "rgba32float"}) == 1;
    } else {
      pass.bindings.push_back(*option);
    }
  }
  line.finish();
  return pass;
}

Declarations::Image read_image(Annotation& line) {
  Declarations::Image image{.name = line.word("a name")};
  while (const auto option = line.option()) {
    if (option->is("file"))
      image.file = option->value.text();
    else if (option->is("data"))
      image.data = option->flag();
    else if (option->is("table"))
      image.table = option->flag();
    else
      option->refuse({{"file", "data", "table"}});
  }
  image.data |= image.table;
  image.description = line.rest();
  return image;
}

Declarations::Sampler read_sampler(Annotation& line) {
  Declarations::Sampler sampler{.name = line.word("the name of a sampler")};
  while (const auto option = line.option()) {
    if (option->is("filter"))
      sampler.sampling.filter = read_filter(*option);
    else if (option->is("wrap"))
      sampler.sampling.wrap = static_cast<Sampling::Wrap>(option->choice({"clamp", "repeat", "mirror"}));
    else
      option->refuse({{"filter", "wrap"}});
  }
  line.finish();
  return sampler;
}

void add_pass(Declarations::Pass pass, std::vector<Declarations::Pass>& passes) {
  if (passes.size() == max_passes)
    fail(Code::limit, pass.where, fmt::format("an effect can have {} passes", max_passes));
  if (std::ranges::contains(passes, pass.name, &Declarations::Pass::name))
    fail(Code::contract, pass.where, fmt::format("there is already a pass '{}'", pass.name));
  if (!passes.empty() && passes.back().name == "output")
    fail(Code::contract, pass.where, "no pass can follow 'output'");
  passes.push_back(std::move(pass));
}

}  // namespace

std::string_view to_string(Phase phase) { return phase_names[std::to_underlying(phase)]; }

bool read_encoding(const Annotation::Option& option, Encoding& encoding) {
  if (option.is("space")) encoding.space = static_cast<ColorSpace>(option.choice({"linear", "srgb"}));
  if (option.is("alpha")) encoding.alpha = static_cast<AlphaMode>(option.choice({"straight", "premultiplied"}));
  return option.is("space") || option.is("alpha");
}

std::string read_description(Annotation& line) {
  std::string description = line.rest();
  // "phase = overlay" or "space=srgb, and then alpha=premultiplied" must not pass for a description.
  if (description.contains('='))
    fail(Code::syntax, line.where(), "a key=value is out of place",
         "write each without spaces, before the description");
  return description;
}

Declarations read_declarations(std::span<const Location> comments) {
  Declarations found;
  bool has_effect_line = false;
  for (Annotation& line : Annotation::find_all(comments)) {
    if (line.is("effect")) {
      if (std::exchange(has_effect_line, true)) fail(Code::contract, line.where(), "there is already an @effect line");
      read_effect(line, found);
    }
    if (line.is("param")) found.params.push_back(line);
    if (line.is("pass")) add_pass(read_pass(line), found.passes);
    if (line.is("image")) found.images.push_back(read_image(line));
    if (line.is("sampler")) found.samplers.push_back(read_sampler(line));
  }
  if (found.passes.empty() || found.passes.back().name != "output")
    found.passes.push_back({.name = "output", .entry = "fragment"});
  return found;
}

}  // namespace lacquer
