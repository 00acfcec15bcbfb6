#include <lacquer/grade.h>

#include "base/failure.h"

namespace lacquer {
namespace {

/// All grades share these effects, so that a new grade compiles nothing.
const Stack& fixed_entries() {
  static const Stack entries = [] {
    Library library;
    unwrap(library.add("atmosphere", embedded_source("sprites/atmosphere.wgsl")->text));
    Stack stack(library);
    unwrap(stack.add("cel"))->enabled = false;
    unwrap(stack.add("atmosphere"))->enabled = false;
    unwrap(stack.add("bloom", {{"intensity", 0.35}, {"ignore_alpha", 1}}));
    return stack;
  }();
  return entries;
}

}  // namespace

Grade::Grade(Library library) : effects(std::move(library)), fixed_(fixed_entries()) {}

Entry& Grade::cel() { return *fixed_.find("cel"); }
Entry& Grade::atmosphere() { return *fixed_.find("atmosphere"); }
Entry& Grade::bloom() { return *fixed_.find("bloom"); }

}  // namespace lacquer
