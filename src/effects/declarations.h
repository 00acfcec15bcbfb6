#pragma once

#include <lacquer/effect.h>

#include "base/annotation.h"
#include "effects/program.h"

namespace lacquer {

/// What an effect's comments say, before it is checked against the code.
struct Declarations {
  struct Pass {
    std::string name;
    Location where;
    std::string entry;
    double scale = 1;
    std::optional<Location> size;  ///< WxH, or a function's name.
    std::optional<Location> when;
    bool full_precision = false;
    std::vector<Annotation::Option> bindings;  ///< variable=image
  };

  struct Image {
    Location name;
    std::string file;
    bool data = false;
    bool table = false;
    std::string description;
  };

  struct Sampler {
    Location name;
    graph::Sampling sampling;
  };

  Effect effect;             ///< With what `@effect` gives.
  graph::Sampling sampling;  ///< Of any sampler that has no line of its own.
  bool wants_jitter = false;
  std::vector<Annotation> params;
  std::vector<Pass> passes;  ///< The last is `output`, whether it is written or not.
  std::vector<Image> images;
  std::vector<Sampler> samplers;
  std::optional<FilterTraits> filter;
};

inline constexpr std::size_t max_passes = 32;

/// Takes the keys `space` and `alpha`, and says whether it was one of them.
bool read_encoding(const Annotation::Option& option, Encoding& encoding);
/// The rest of a line that has had its options read.
std::string read_description(Annotation& line);

Declarations read_declarations(std::span<const Location> comments);

}  // namespace lacquer
