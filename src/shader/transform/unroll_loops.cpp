#include "shader/analysis/frequency.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"

namespace lacquer::ir {
namespace {

/// In expressions, with calls inlined. Past these, compiles slow down more than frames speed up.
constexpr double largest_loop = 3000;
constexpr double largest_shader = 12'000;

/// Whether a `break` or a `continue` belongs to the loop whose body this is.
bool leaves_early(const Block& block, bool in_switch = false) {
  bool found = false;
  for (const Stmt& stmt : block) {
    found |= stmt.as<Continue>() || (stmt.as<Break>() && !in_switch);
    if (!stmt.as<Loop>())
      for_each_part(
          stmt, [](const ExprRef&) {},
          [&](const Block& part) { found |= leaves_early(part, in_switch || stmt.as<Switch>()); });
  }
  return found;
}

double code_size(const Block& block) { return estimate_work(make_function({.body = block})).code_size; }

class Unroller : public Rewriter {
 public:
  bool stmt(const Stmt& original, Block& out) override {
    const bool changed = Rewriter::stmt(original, out);
    const Loop* loop = out.back().as<Loop>();
    const auto trips = loop ? trip_count(*loop) : std::nullopt;
    if (!trips || loop->break_if || leaves_early(loop->body)) return changed;
    // The count of a float's steps may be off by one.
    const Scalar counter = loop->start[0].as<Declare>()->variable->type.scalar;
    if ((counter != Scalar::i32 && counter != Scalar::u32) || *trips * (code_size(loop->body) + 1) > largest_loop)
      return changed;

    // The counter stays a variable, so that no new constant expression can be an error. Drivers fold it.
    Block rounds = loop->start;
    for (int round = 0; round < *trips; ++round) {
      if (round > 0) rounds.append_range(loop->continuing);
      rounds.push_back({Scope{loop->body}, original.where});
    }
    out.back().node = Scope{std::move(rounds)};
    return true;
  }
};

}  // namespace

FunctionRef unroll_loops(const FunctionRef& entry) {
  if (estimate_work(entry).code_size > largest_shader) return entry;
  const FunctionRef unrolled = Unroller().function(entry);
  return estimate_work(unrolled).code_size <= largest_shader ? unrolled : entry;
}

}  // namespace lacquer::ir
