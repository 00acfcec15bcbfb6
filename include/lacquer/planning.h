#pragma once

namespace lacquer {

/// The kinds of adapter that passes are planned differently for.
enum class AdapterClass { discrete, integrated, software };

enum class PassForm { fragment, compute };

enum class Fusion {
  full,        ///< The fewest passes that pay.
  per_effect,  ///< One pass for each effect. Colour conversions still ride along.
  none,        ///< One pass for every stage, however small.
};

}  // namespace lacquer
