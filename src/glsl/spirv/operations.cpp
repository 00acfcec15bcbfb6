#include "glsl/spirv/operations.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "base/failure.h"
#include "shader/ir/number.h"

namespace lacquer::spirv {
namespace {

using enum spv::Op;
using ir::ExprRef;
using ir::Op;
using ir::Scalar;
using Kind = ir::Type::Kind;

// clang-format off
const std::map<Opcode, Op> operators{
    {OpSNegate, Op::negate}, {OpFNegate, Op::negate}, {OpNot, Op::complement}, {OpLogicalNot, Op::logical_not},
    {OpIAdd, Op::add}, {OpFAdd, Op::add}, {OpISub, Op::subtract}, {OpFSub, Op::subtract},
    {OpIMul, Op::multiply}, {OpFMul, Op::multiply}, {OpVectorTimesScalar, Op::multiply},
    {OpMatrixTimesScalar, Op::multiply}, {OpVectorTimesMatrix, Op::multiply}, {OpMatrixTimesVector, Op::multiply},
    {OpMatrixTimesMatrix, Op::multiply}, {OpUDiv, Op::divide}, {OpSDiv, Op::divide}, {OpFDiv, Op::divide},
    // GLSL leaves `%` of negative numbers undefined. Browsers give the remainder of C.
    {OpUMod, Op::remainder}, {OpSMod, Op::remainder}, {OpSRem, Op::remainder},
    {OpBitwiseAnd, Op::bit_and}, {OpBitwiseOr, Op::bit_or}, {OpBitwiseXor, Op::bit_xor},
    {OpLogicalAnd, Op::logical_and}, {OpLogicalOr, Op::logical_or},
    {OpShiftLeftLogical, Op::shift_left}, {OpShiftRightLogical, Op::shift_right},
    {OpShiftRightArithmetic, Op::shift_right},
    {OpIEqual, Op::equal}, {OpFOrdEqual, Op::equal}, {OpLogicalEqual, Op::equal},
    {OpINotEqual, Op::not_equal}, {OpFUnordNotEqual, Op::not_equal}, {OpLogicalNotEqual, Op::not_equal},
    {OpULessThan, Op::less}, {OpSLessThan, Op::less}, {OpFOrdLessThan, Op::less},
    {OpULessThanEqual, Op::less_equal}, {OpSLessThanEqual, Op::less_equal}, {OpFOrdLessThanEqual, Op::less_equal},
    {OpUGreaterThan, Op::greater}, {OpSGreaterThan, Op::greater}, {OpFOrdGreaterThan, Op::greater},
    {OpUGreaterThanEqual, Op::greater_equal}, {OpSGreaterThanEqual, Op::greater_equal},
    {OpFOrdGreaterThanEqual, Op::greater_equal},
};

const std::map<Opcode, std::string_view> core_builtins{
    {OpDot, "dot"}, {OpTranspose, "transpose"}, {OpAny, "any"}, {OpAll, "all"},
    {OpBitReverse, "reverseBits"}, {OpBitCount, "countOneBits"},
    {OpDPdx, "dpdx"}, {OpDPdxFine, "dpdxFine"}, {OpDPdxCoarse, "dpdxCoarse"},
    {OpDPdy, "dpdy"}, {OpDPdyFine, "dpdyFine"}, {OpDPdyCoarse, "dpdyCoarse"},
    {OpFwidth, "fwidth"}, {OpFwidthFine, "fwidthFine"}, {OpFwidthCoarse, "fwidthCoarse"},
};

const std::map<std::uint32_t, std::string_view> extended_builtins{
    {GLSLstd450Round, "round"}, {GLSLstd450RoundEven, "round"}, {GLSLstd450Trunc, "trunc"},
    {GLSLstd450FAbs, "abs"}, {GLSLstd450SAbs, "abs"}, {GLSLstd450FSign, "sign"}, {GLSLstd450SSign, "sign"},
    {GLSLstd450Floor, "floor"}, {GLSLstd450Ceil, "ceil"}, {GLSLstd450Fract, "fract"},
    {GLSLstd450Radians, "radians"}, {GLSLstd450Degrees, "degrees"},
    {GLSLstd450Sin, "sin"}, {GLSLstd450Cos, "cos"}, {GLSLstd450Tan, "tan"},
    {GLSLstd450Asin, "asin"}, {GLSLstd450Acos, "acos"}, {GLSLstd450Atan, "atan"}, {GLSLstd450Atan2, "atan2"},
    {GLSLstd450Sinh, "sinh"}, {GLSLstd450Cosh, "cosh"}, {GLSLstd450Tanh, "tanh"},
    {GLSLstd450Asinh, "asinh"}, {GLSLstd450Acosh, "acosh"}, {GLSLstd450Atanh, "atanh"},
    {GLSLstd450Pow, "pow"}, {GLSLstd450Exp, "exp"}, {GLSLstd450Log, "log"}, {GLSLstd450Exp2, "exp2"},
    {GLSLstd450Log2, "log2"}, {GLSLstd450Sqrt, "sqrt"}, {GLSLstd450InverseSqrt, "inverseSqrt"},
    {GLSLstd450Determinant, "determinant"},
    {GLSLstd450FMin, "min"}, {GLSLstd450UMin, "min"}, {GLSLstd450SMin, "min"},
    {GLSLstd450FMax, "max"}, {GLSLstd450UMax, "max"}, {GLSLstd450SMax, "max"},
    {GLSLstd450FClamp, "clamp"}, {GLSLstd450UClamp, "clamp"}, {GLSLstd450SClamp, "clamp"},
    {GLSLstd450FMix, "mix"}, {GLSLstd450Step, "step"}, {GLSLstd450SmoothStep, "smoothstep"},
    {GLSLstd450Fma, "fma"}, {GLSLstd450Ldexp, "ldexp"},
    {GLSLstd450ModfStruct, "modf"}, {GLSLstd450FrexpStruct, "frexp"},
    {GLSLstd450PackSnorm4x8, "pack4x8snorm"}, {GLSLstd450UnpackSnorm4x8, "unpack4x8snorm"},
    {GLSLstd450PackUnorm4x8, "pack4x8unorm"}, {GLSLstd450UnpackUnorm4x8, "unpack4x8unorm"},
    {GLSLstd450PackSnorm2x16, "pack2x16snorm"}, {GLSLstd450UnpackSnorm2x16, "unpack2x16snorm"},
    {GLSLstd450PackUnorm2x16, "pack2x16unorm"}, {GLSLstd450UnpackUnorm2x16, "unpack2x16unorm"},
    {GLSLstd450PackHalf2x16, "pack2x16float"}, {GLSLstd450UnpackHalf2x16, "unpack2x16float"},
    {GLSLstd450Length, "length"}, {GLSLstd450Distance, "distance"}, {GLSLstd450Cross, "cross"},
    {GLSLstd450Normalize, "normalize"}, {GLSLstd450FaceForward, "faceForward"},
    {GLSLstd450Reflect, "reflect"}, {GLSLstd450Refract, "refract"},
    {GLSLstd450FindILsb, "firstTrailingBit"}, {GLSLstd450FindSMsb, "firstLeadingBit"},
    {GLSLstd450FindUMsb, "firstLeadingBit"},
};
// clang-format on

bool is_filled_with(const ir::Expr& expr, double value) {
  return expr.op == Op::constant && std::ranges::all_of(expr.constant().scalars, [&](const ir::Number& each) {
           return ir::number_as_double(each) == value;
         });
}

/// The scalar that fills a vector, or else the vector.
ExprRef unsplat(Maker& make, const ExprRef& value) {
  if (!value->type.is(Kind::vector)) return value;
  if (value->op == Op::construct && value->args.size() == 1 && value->args[0]->type.is(Kind::scalar))
    return value->args[0];
  if (value->op != Op::constant) return value;
  const ExprRef first = make.part(value, 0);
  return is_filled_with(*value, ir::number_as_double(first->constant().scalars[0])) ? first : value;
}

ExprRef operate(Maker& make, Op op, Args args) {
  const ir::Type type = args[0]->type;
  if (op == Op::negate && type.scalar == Scalar::u32)
    return make.op(Op::subtract, {make.number(Scalar::u32, std::int64_t{0}), args[0]});
  if (op >= Op::add && op <= Op::remainder && type == args[1]->type) {
    if (const ExprRef right = unsplat(make, args[1]); right != args[1])
      args[1] = right;
    else
      args[0] = unsplat(make, args[0]);
  } else if (op == Op::shift_left || op == Op::shift_right) {
    args[1] = make.convert(Scalar::u32, args[1]);
  } else if ((op == Op::logical_and || op == Op::logical_or) && type.is(Kind::vector)) {
    op = op == Op::logical_and ? Op::bit_and : Op::bit_or;
  } else if (args.size() == 2 && ir::is_integral(type.scalar)) {
    args[1] = make.convert(type.scalar, args[1]);  // SPIR-V lets signs differ.
  }
  return make.op(op, std::move(args));
}

/// WGSL has these functions only for vectors. A second lane of zero changes nothing.
ExprRef through_vectors(Maker& make, std::string_view name, Args args) {
  for (ExprRef& arg : std::span(args).first(name == "refract" ? 2 : args.size()))
    arg = make.construct(ir::vector_type(Scalar::f32, 2), {arg, make.number(Scalar::f32, 0.0)});
  return make.part(make.builtin(name, std::move(args)), 0);
}

ExprRef extended(Maker& make, std::uint32_t which, const ir::Type& type, Args args) {
  if (which == GLSLstd450MatrixInverse) return make.library(fmt::format("inverse{}", type.rows), std::move(args));
  const auto found = extended_builtins.find(which);
  if (found == extended_builtins.end()) fail(Code::unsupported, make.where, "WGSL has nothing like this function");
  const std::string_view name = found->second;
  if (type.structure) {
    return make.helper(fmt::format("{}_parts", name), std::move(args), [&](const Args& x) {
      const ExprRef parts = make.builtin(name, x);
      return make.construct(type, {make.part(parts, 0), make.part(parts, 1)});
    });
  }
  if (type.is(Kind::scalar) && which >= GLSLstd450Normalize && which <= GLSLstd450Refract)
    return through_vectors(make, name, std::move(args));
  if (name == "mix") args[2] = unsplat(make, args[2]);
  return make.builtin(name, std::move(args));
}

/// Tests the bits, since a driver may take any float to be finite.
ExprRef classify(Maker& make, const std::string& name, Op comparison, const ExprRef& value) {
  return make.helper(name, {value}, [&](const Args& x) {
    const ir::Type bits = ir::with_leaf_scalar(value->type, Scalar::u32);
    const auto filled = [&](std::int64_t with) { return make.construct(bits, {make.number(Scalar::u32, with)}); };
    return make.op(comparison,
                   {make.op(Op::bit_and, {make.bitcast(bits, x[0]), filled(0x7FFFFFFF)}), filled(0x7F800000)});
  });
}

ExprRef sample(Maker& make, const Instruction& inst, Args args) {
  using Mask = spv::ImageOperandsMask;
  const auto has = [&](Mask bit) { return (inst.extra & std::to_underlying(bit)) != 0; };
  if (inst.extra & ~std::to_underlying(Mask::Bias | Mask::Lod | Mask::Grad | Mask::ConstOffset))
    fail(Code::unsupported, make.where, "WGSL cannot read a texture in this way");
  if (inst.op == OpImageFetch) {
    return make.library("texel_fetch",
                        {args[0], has(Mask::ConstOffset) ? make.op(Op::add, {args[2], args[4]}) : args[2]});
  }
  if (inst.op >= OpImageSampleProjImplicitLod) {
    args[2] = make.helper("project", {args[2]}, [&](const Args& x) {
      return make.op(Op::divide, {make.swizzle(x[0], "xy"), make.part(x[0], 2)});
    });
  }
  const std::string_view variant = has(Mask::Bias) ? "Bias" : has(Mask::Lod) ? "Level" : has(Mask::Grad) ? "Grad" : "";
  return make.builtin(fmt::format("textureSample{}", variant), std::move(args));
}

ExprRef translate(Maker& make, const Instruction& inst, const ir::Type& type, Args args) {
  if (const auto op = operators.find(inst.op); op != operators.end()) return operate(make, op->second, std::move(args));
  if (const auto name = core_builtins.find(inst.op); name != core_builtins.end())
    return make.builtin(name->second, std::move(args));
  switch (inst.op) {
    case OpExtInst: return extended(make, inst.extra, type, std::move(args));
    case OpCopyObject: return args[0];
    case OpConvertFToU:
    case OpConvertFToS:
    case OpConvertSToF:
    case OpConvertUToF: return make.construct(type, std::move(args));
    case OpBitcast:
      return ir::is_integral(type.scalar) && ir::is_integral(args[0]->type.scalar) ? make.construct(type, args)
                                                                                   : make.bitcast(type, args[0]);
    case OpCompositeConstruct:
      return type.is(Kind::vector) ? join_vector(make, type, args) : make.construct(type, std::move(args));
    case OpCompositeExtract:
      for (const std::uint32_t index : std::span(inst.operands).subspan(1)) args[0] = make.part(args[0], index);
      return args[0];
    case OpVectorExtractDynamic: return make.part(args[0], args[1]);
    case OpSelect:
      if (type.rows == args[0]->type.rows && is_filled_with(*args[1], 1) && is_filled_with(*args[2], 0))
        return make.construct(type, {args[0]});
      return make.builtin("select", {args[2], args[1], unsplat(make, args[0])});
    case OpFMod:  // `%` takes the sign of x, and `mod` that of y.
      return make.helper("modulo", {args[0], unsplat(make, args[1])}, [&](const Args& x) {
        return make.op(Op::subtract,
                       {x[0], make.op(Op::multiply, {x[1], make.builtin("floor", {make.op(Op::divide, x)})})});
      });
    case OpOuterProduct:
      return make.helper("outer_product", std::move(args), [&](const Args& x) {
        Args columns;
        for (std::uint32_t i = 0; i < type.columns; ++i)
          columns.push_back(make.op(Op::multiply, {x[0], make.part(x[1], i)}));
        return make.construct(type, std::move(columns));
      });
    case OpIsNan: return classify(make, "is_nan", Op::greater, args[0]);
    case OpIsInf: return classify(make, "is_infinite", Op::equal, args[0]);
    case OpBitFieldInsert:
    case OpBitFieldSExtract:
    case OpBitFieldUExtract:
      for (ExprRef& arg : std::span(args).last(2)) arg = make.convert(Scalar::u32, arg);
      return make.builtin(inst.op == OpBitFieldInsert ? "insertBits" : "extractBits", std::move(args));
    case OpImageSampleImplicitLod:
    case OpImageSampleExplicitLod:
    case OpImageSampleProjImplicitLod:
    case OpImageSampleProjExplicitLod:
    case OpImageFetch: return sample(make, inst, std::move(args));
    case OpImageQuerySizeLod: return make.builtin("textureDimensions", {args[0]});
    case OpImageQueryLevels: return make.builtin("textureNumLevels", {args[0]});
    default: fail(Code::unsupported, make.where, fmt::format("this cannot be translated ({})", name_of(inst.op)));
  }
}

}  // namespace

ExprRef translate_operation(Maker& make, const Instruction& inst, const ir::Type& type, Args args) {
  // A count or a size is unsigned in one language and signed in the other.
  return make.construct(type, {translate(make, inst, type, std::move(args))});
}

ExprRef join_vector(Maker& make, const ir::Type& type, const Args& parts) {
  Args joined;
  for (const ExprRef& part : parts) {
    const ExprRef last = joined.empty() ? nullptr : joined.back();
    if (!last || last->op != Op::swizzle || part->op != Op::swizzle || !same_place(*last->args[0], *part->args[0])) {
      joined.push_back(part);
      continue;
    }
    std::string lanes;
    for (const ExprRef& each : {last, part})
      for (const std::uint8_t lane : std::span(each->swizzle().lanes).first(each->type.rows)) lanes += "xyzw"[lane];
    joined.back() = make.swizzle(part->args[0], lanes);
  }
  return make.construct(type, std::move(joined));
}

bool same_place(const ir::Expr& a, const ir::Expr& b) {
  if (a.op != b.op || a.type != b.type) return false;
  switch (a.op) {
    case Op::variable: return a.variable() == b.variable();
    case Op::constant: return a.constant().scalars == b.constant().scalars;
    case Op::dereference: return same_place(*a.args[0], *b.args[0]);
    case Op::member: return a.member() == b.member() && same_place(*a.args[0], *b.args[0]);
    case Op::swizzle: return a.swizzle().lanes == b.swizzle().lanes && same_place(*a.args[0], *b.args[0]);
    case Op::index: return same_place(*a.args[0], *b.args[0]) && same_place(*a.args[1], *b.args[1]);
    default: return false;
  }
}

}  // namespace lacquer::spirv
