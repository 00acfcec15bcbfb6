#include "glsl/spirv/simplify.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>
#include <utility>

namespace lacquer::spirv {
namespace {

using enum spv::Op;

bool is_finite_constant(const Binary& binary, Id id) {
  const auto found = binary.declarations.find(id);
  if (found == binary.declarations.end()) return false;
  const Instruction& inst = found->second;
  if (inst.op == OpConstantComposite)
    return std::ranges::all_of(inst.operands, [&](Id part) { return is_finite_constant(binary, part); });
  if (inst.op == OpConstant && binary.declarations.at(inst.type).op == OpTypeFloat)
    return std::isfinite(std::bit_cast<float>(inst.operands[0]));
  return inst.op >= OpConstantTrue && inst.op <= OpConstantNull;
}

void hoist_initializers(Binary& binary) {
  FunctionCode& entry = binary.functions.at(binary.entry);
  std::unordered_set<Id> seen;
  Id branch_end = 0;
  for (Instruction& inst : std::span(entry.body).first(entry.own_start)) {
    if (inst.op == OpSelectionMerge && branch_end == 0) branch_end = inst.operands[0];
    if (inst.result == branch_end && inst.op == OpLabel) branch_end = 0;
    const bool is_first = inst.op == OpStore && branch_end == 0 && !seen.contains(inst.operands[0]);
    seen.insert_range(inst.inputs());
    if (!is_first || !binary.declarations.contains(inst.operands[0])) continue;
    if (!is_finite_constant(binary, inst.operands[1])) continue;
    binary.declarations[inst.operands[0]].operands.push_back(inst.operands[1]);
    inst = {};
  }
}

/// Every argument is passed as a pointer to a copy. Only `out` and `inout` ones are read back.
void find_value_parameters(Binary& binary) {
  for (auto& [id, function] : binary.functions) function.by_value.assign(function.parameters.size(), true);
  for (const auto& [id, function] : binary.functions) {
    std::unordered_set<Id> read;
    for (const Instruction& inst : function.body)
      if (inst.op == OpLoad || inst.op == OpAccessChain) read.insert(inst.operands[0]);
    for (const Instruction& inst : function.body) {
      for (std::size_t i = 1; inst.op == OpFunctionCall && i < inst.operands.size(); ++i)
        if (read.contains(inst.operands[i])) binary.functions.at(inst.operands[0]).by_value[i - 1] = false;
    }
  }
}

class Simplifier {
 public:
  Simplifier(const Binary& binary, FunctionCode& function)
      : binary_(binary), body_(function.body), uses_(count_uses(function)) {
    for (const Instruction& parameter : function.parameters) locals_.insert(parameter.result);
    Id label = 0;
    for (Instruction& inst : body_) {
      if (inst.op == OpLabel) label = inst.result;
      if (inst.op == OpBranchConditional) branch_in_[label] = &inst;
      if (inst.result) made_by_[inst.result] = &inst;
      if (inst.op == OpVariable) locals_.insert(inst.result);
      if (inst.op == OpStore) store_to_[inst.operands[0]] = store_of_[inst.operands[1]] = &inst;
      if (inst.op == OpLoad) load_of_[inst.operands[0]] = &inst;
    }
  }

  void run() {
    std::multimap<const Instruction*, Id> cleared_before;
    for (Instruction& inst : body_) {
      if (inst.op == OpCompositeConstruct && width_of(inst.type) > 0) join_lanes(inst);
      if (inst.op == OpPhi) name_short_circuit(inst);
      if (inst.op != OpFunctionCall) continue;
      for (const Id variable : pass_in_place(inst)) cleared_before.emplace(&inst, variable);
    }
    std::vector<Instruction> kept;
    for (Instruction& inst : body_) {
      for (auto [each, end] = cleared_before.equal_range(&inst); each != end; ++each)
        kept.push_back({.op = OpStore, .operands = {each->second, 0}, .line = inst.line});
      if (inst.op == OpNop) continue;
      kept.push_back(std::move(inst));
      if (kept.back().op == OpStore) read_back(kept);
    }
    body_ = std::move(kept);
  }

 private:
  /// Where the value of `x = y` or `++x` is used, reads x again in place of keeping the value.
  void read_back(std::vector<Instruction>& code) {
    constexpr Id unused_ids = Id{1} << 31;
    Instruction& store = code.back();
    Instruction& value = code[code.size() - 2];
    const Id variable = store.operands[0];
    if (value.result == 0 || value.result != store.operands[1] || uses_[value.result] < 2 || value.op == OpPhi ||
        !locals_.contains(variable) || binary_.name_of(variable) == "param")
      return;
    Instruction load{
        .op = OpLoad, .type = value.type, .result = value.result, .operands = {variable}, .line = store.line};
    store.operands[1] = value.result |= unused_ids;
    code.push_back(std::move(load));
  }

  /// 0 for what is not a vector.
  std::size_t width_of(Id type) const {
    const Instruction& inst = binary_.declarations.at(type);
    return inst.op == OpTypeVector ? inst.operands[1] : 0;
  }

  /// The vector that `parts` starts with, lane by lane, if those lanes have no other use.
  Instruction* whole_vector(std::span<const Id> parts) {
    const Instruction* first = made_by_[parts[0]];
    Instruction* vector = first && first->op == OpCompositeExtract ? made_by_[first->operands[0]] : nullptr;
    const std::size_t width = vector ? width_of(vector->type) : 0;
    if (width == 0 || width > parts.size()) return nullptr;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      const Instruction* part = made_by_[parts[lane]];
      if (!part || part->op != OpCompositeExtract || uses_[part->result] != 1 ||
          part->operands != std::vector{vector->result, lane})
        return nullptr;
    }
    return vector;
  }

  void join_lanes(Instruction& construct) {
    std::vector<Id>& parts = construct.operands;
    if (parts.size() == width_of(construct.type) && std::ranges::count(parts, parts[0]) == std::ssize(parts))
      return parts.resize(1);
    for (auto part = parts.begin(); part != parts.end(); ++part) {
      const Instruction* vector = whole_vector({part, parts.end()});
      if (!vector) continue;
      const auto end = part + static_cast<std::ptrdiff_t>(width_of(vector->type));
      for (const Id lane : std::span(part, end)) *made_by_[lane] = {};
      *part = vector->result;
      parts.erase(part + 1, end);
    }
  }

  /// `a && b` branches on a, and `a || b` on its opposite. After this both branch on a, and the phi holds only b.
  void name_short_circuit(Instruction& phi) {
    Id& condition = branch_in_.at(phi.operands[1])->operands[0];
    const bool is_and = condition == phi.operands[0];
    if (!is_and) *made_by_[std::exchange(condition, phi.operands[0])] = {};
    phi.extra = std::to_underlying(is_and ? OpLogicalAnd : OpLogicalOr);
    phi.operands = {phi.operands[2]};
  }

  /// Passes a local itself in place of its copy, where nothing could tell. Gives those that were only `out`.
  std::vector<Id> pass_in_place(Instruction& call) {
    const FunctionCode& callee = binary_.functions.at(call.operands[0]);
    std::vector<Id> outs;
    const auto copy_back = [&](Id copy) { return load_of_[copy] ? store_of_[load_of_[copy]->result] : nullptr; };
    std::vector<Id> targets(callee.parameters.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (callee.by_value[i] || !locals_.contains(call.operands[i + 1]) || !made_by_[call.operands[i + 1]]) continue;
      const Instruction* store = copy_back(call.operands[i + 1]);
      // Part of a variable may overlap any other argument, and the order of the copies then counts.
      if (!store || !locals_.contains(store->operands[0]) || std::ranges::contains(targets, store->operands[0]))
        return outs;
      targets[i] = store->operands[0];
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
      Id& copy = call.operands[i + 1];
      if (targets[i] == 0) continue;
      if (Instruction* copy_in = store_to_[copy]) {
        Instruction* load = made_by_[copy_in->operands[1]];
        if (!load || load->op != OpLoad || load->operands[0] != targets[i] || uses_[load->result] != 1) continue;
        *copy_in = *load = {};
      } else {
        outs.push_back(targets[i]);
      }
      *copy_back(copy) = {};
      *load_of_[copy] = {};
      copy = targets[i];
    }
    return outs;
  }

  const Binary& binary_;
  std::vector<Instruction>& body_;
  std::unordered_map<Id, int> uses_;
  std::unordered_set<Id> locals_;
  std::unordered_map<Id, Instruction*> made_by_, store_to_, store_of_, load_of_, branch_in_;
};

}  // namespace

std::unordered_map<Id, int> count_uses(const FunctionCode& function) {
  std::unordered_map<Id, int> uses;
  for (const Instruction& inst : function.body) {
    for (const Id input : inst.inputs()) ++uses[input];
    if (inst.op == OpVectorShuffle && inst.operands[0] == inst.operands[1]) --uses[inst.operands[0]];
  }
  return uses;
}

void simplify(Binary& binary) {
  hoist_initializers(binary);
  find_value_parameters(binary);
  for (auto& [id, function] : binary.functions) Simplifier(binary, function).run();
}

}  // namespace lacquer::spirv
