#include <algorithm>
#include <bit>
#include <cmath>

#include "base/failure.h"
#include "glsl/spirv/module.h"
#include "glsl/spirv/simplify.h"
#include "shader/ir/build.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"
#include "shader/limits.h"
#include "shader/wgsl/behavior.h"

namespace lacquer::spirv {
namespace {

using enum spv::Op;
using ir::ExprRef;
using ir::Scalar;
using ir::Type;
using spv::StorageClass;

/// A `const` shares its id with every literal of that value, so a name goes only to a value that is unlikely to recur.
bool is_distinctive(const ir::Expr& constant) {
  const auto is_common = [](const ir::Number& number) {
    const double value = ir::number_as_double(number);
    return std::abs(value) <= 16 && value * 4 == std::trunc(value * 4);
  };
  return constant.type.kind > Type::Kind::vector || !std::ranges::all_of(constant.constant().scalars, is_common);
}

/// Translates callees first, so that the reader's own depth does not add up. Gives the longest chain of calls.
int read_calls(Module& module, Id id, int depth, std::unordered_map<Id, int>& chains) {
  if (chains.contains(id)) return chains[id];
  int chain = 1;
  for (const Instruction& inst : module.binary.functions.at(id).body) {
    if (inst.op != OpFunctionCall) continue;
    if (depth < limits::declaration_depth)
      chain = std::max(chain, 1 + read_calls(module, inst.operands[0], depth + 1, chains));
    // Entry points and helpers are added around these.
    if (constexpr int most = limits::declaration_depth - 8; depth + chain > most)
      fail(Code::limit, module.locate(inst.line), fmt::format("more than {} functions each call the next", most));
  }
  module.function(id);
  return chains[id] = chain;
}

}  // namespace

Module::Module(Binary parsed, std::function<Location(std::uint32_t)> locator)
    : binary(std::move(parsed)), locate(std::move(locator)) {
  std::unordered_map<Id, Id> roots;
  const auto root_of = [&](Id pointer) { return roots.contains(pointer) ? roots[pointer] : pointer; };
  for (const auto& [id, code] : binary.functions) {
    for (const Instruction& inst : code.body) {
      if (inst.op == OpAccessChain) roots[inst.result] = root_of(inst.operands[0]);
      if (inst.op == OpStore) ++writes[root_of(inst.operands[0])];
      if (inst.op == OpFunctionCall)
        for (const Id argument : inst.inputs()) ++writes[root_of(argument)];
    }
  }
}

Type Module::type(Id id) {
  if (!types_.contains(id)) types_.emplace(id, make_type(binary.declarations.at(id)));
  return types_[id];
}

bool Module::has_sampler(Id type) const {
  const Instruction& inst = binary.declarations.at(type);
  return inst.op == OpTypePointer ? has_sampler(inst.operands[1]) : inst.op == OpTypeSampledImage;
}

Type Module::make_type(const Instruction& inst) {
  const std::vector<Id>& operands = inst.operands;
  switch (inst.op) {
    case OpTypeVoid: return {};
    case OpTypeBool: return ir::scalar_type(Scalar::boolean);
    case OpTypeInt:
    case OpTypeFloat:
      if (operands[0] != 32)
        fail(Code::unsupported, make.where, fmt::format("WGSL has no {}-bit numbers", operands[0]));
      return ir::scalar_type(inst.op == OpTypeFloat ? Scalar::f32 : operands[1] ? Scalar::i32 : Scalar::u32);
    case OpTypeVector: return ir::vector_type(type(operands[0]).scalar, static_cast<int>(operands[1]));
    case OpTypeMatrix: return ir::matrix_type(Scalar::f32, static_cast<int>(operands[1]), type(operands[0]).rows);
    case OpTypeArray:
      if (type(operands[0]).is_handle()) fail(Code::unsupported, make.where, "WGSL has no arrays of samplers");
      return ir::checked::array_of(type(operands[0]),
                                   ir::number_as_integer(constant(operands[1])->constant().scalars[0]), make.where);
    case OpTypeStruct: return make_struct(inst);
    case OpTypePointer: return type(operands[1]);
    case OpTypeSampledImage: return type(operands[0]);
    case OpTypeSampler: return {.kind = Type::Kind::sampler};
    case OpTypeImage:
      // After the channels' type: 2D, no depth, no layers, one sample, sampled.
      if (type(operands[0]).scalar == Scalar::f32 &&
          std::ranges::equal(std::span(operands).subspan(1, 5), std::array{1u, 0u, 0u, 0u, 1u}))
        return {.kind = Type::Kind::texture};
      fail(Code::unsupported, make.where, "the only kind of texture that an effect can be given is a sampler2D");
    default: fail(Code::unsupported, make.where, fmt::format("this cannot be translated ({})", name_of(inst.op)));
  }
}

Type Module::make_struct(const Instruction& inst) {
  if (inst.operands.size() > limits::struct_members)
    fail(Code::limit, make.where, fmt::format("a struct can have {} members", limits::struct_members));
  std::vector<ir::Member> members;
  for (std::uint32_t i = 0; i < inst.operands.size(); ++i) {
    const auto name = binary.member_names.find({inst.result, i});
    members.push_back({.name = name == binary.member_names.end() ? fmt::format("part{}", i) : name->second,
                       .type = type(inst.operands[i]),
                       .where = make.where});
    if (members.back().type.is_handle()) fail(Code::unsupported, make.where, "in WGSL a struct cannot hold a sampler");
    const auto offset = binary.member_offsets.find({inst.result, i});
    const auto next = binary.member_offsets.find({inst.result, i + 1});
    if (next != binary.member_offsets.end() && next->second > offset->second + ir::size_of(members.back().type))
      members.back().size = next->second - offset->second;
  }
  const Type made = ir::struct_type(ir::make_struct(binary.name_of(inst.result), std::move(members), make.where));
  ir::checked::limit_depth(made, make.where);
  return made;
}

ExprRef Module::constant(Id id) {
  if (!constants_.contains(id)) {
    ir::Expr made = *make_constant(binary.declarations.at(id));
    if (made.op == ir::Op::constant && is_distinctive(made))
      std::get<ir::Constant>(made.payload).name = binary.name_of(id);
    constants_[id] = ir::make_expr(std::move(made));
  }
  if (constants_[id]->type.kind > Type::Kind::matrix) return constants_[id];
  ir::Expr here = *constants_[id];
  here.where = make.where;
  return ir::make_expr(std::move(here));
}

ExprRef Module::make_constant(const Instruction& inst) {
  const Type made = type(inst.type);
  switch (inst.op) {
    case OpUndef:
    case OpConstantNull: return make.construct(made, {});
    case OpConstantTrue:
    case OpConstantFalse: return make.number(Scalar::boolean, inst.op == OpConstantTrue);
    case OpConstant: {
      const std::int64_t bits = inst.operands[0];
      if (made.scalar != Scalar::f32) return make.number(made.scalar, ir::wrap_to(made.scalar, bits));
      const double value = std::bit_cast<float>(inst.operands[0]);
      return std::isfinite(value) ? make.number(Scalar::f32, value)
                                  : make.library("from_bits", {make.number(Scalar::u32, bits)});
    }
    case OpConstantComposite: {
      Args parts;
      for (const Id part : inst.operands) parts.push_back(constant(part));
      return make.construct(made, std::move(parts));
    }
    default: fail(Code::unsupported, make.where, "specialisation constants cannot be translated", "use a uniform");
  }
}

const Global& Module::global(Id id) {
  if (globals_.contains(id)) return globals_[id];
  const Instruction& inst = binary.declarations.at(id);
  const auto decoration = [&](spv::Decoration which) {
    const auto found = binary.decorations.find({id, which});
    return found == binary.decorations.end() ? 0 : found->second;
  };
  ir::Variable variable = *ir::make_private(binary.name_of(id), type(inst.type));
  variable.where = binary.lines.contains(id) ? locate(binary.lines.at(id)) : make.where;
  if (inst.operands.size() > 1) variable.initializer = constant(inst.operands[1]);

  const StorageClass storage{inst.operands[0]};
  if (storage == StorageClass::UniformConstant) {
    variable.space = ir::AddressSpace::handle;
    variable.access = ir::Access::read;
  } else if (storage == StorageClass::Uniform || storage == StorageClass::PushConstant) {
    if (binary.decorations.contains({binary.declarations.at(inst.type).operands[1], spv::Decoration::BufferBlock}))
      fail(Code::unsupported, variable.where, "a GLSL effect cannot be given a buffer");
    variable.space = ir::AddressSpace::uniform;
    variable.access = ir::Access::read;
    variable.binding = {decoration(spv::Decoration::DescriptorSet), decoration(spv::Decoration::Binding)};
  } else if (storage != StorageClass::Private && variable.name != "gl_FragCoord" && variable.name != "gl_FrontFacing") {
    fail(Code::unsupported, variable.where, fmt::format("a full-screen pass has no '{}'", variable.name));
  }

  Global made{ir::make_variable(variable)};
  if (has_sampler(inst.type)) {
    variable.name += "_sampler";
    variable.type = {.kind = Type::Kind::sampler};
    made.sampler = ir::make_variable(std::move(variable));
  }
  if (storage == StorageClass::Private && writes[id] > 0) changing.insert(made.variable.get());
  return globals_[id] = std::move(made);
}

ir::FunctionRef Module::function(Id id) {
  if (!functions_.contains(id)) {
    ir::Function made = read_function(*this, binary.functions.at(id));
    wgsl::check_behavior(made);
    functions_[id] = ir::make_function(std::move(made));
  }
  return functions_[id];
}

Shader read(std::span<const std::uint32_t> words, const std::function<Location(std::uint32_t line)>& locate) {
  Binary binary = parse(words);
  simplify(binary);
  Module module(std::move(binary), locate);
  std::unordered_map<Id, int> chains;
  read_calls(module, module.binary.entry, 0, chains);

  Shader shader{module.function(module.binary.entry)};
  for (const Id id : module.binary.globals) {
    if (module.binary.lines.contains(id)) module.make.where = locate(module.binary.lines.at(id));
    // One that cannot be translated has failed already, if it is used.
    if (const auto global = capture([&] { return module.global(id); })) shader.globals.push_back(*global);
  }
  return shader;
}

}  // namespace lacquer::spirv
