#define SPV_ENABLE_UTILITY_CODE
#include "glsl/spirv/binary.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "base/failure.h"

namespace lacquer::spirv {
namespace {

using enum spv::Op;
using Words = std::span<const std::uint32_t>;

constexpr std::size_t header_words = 5;

std::string text_of(Words words) {
  std::string text;
  for (const std::uint32_t word : words)
    for (int shift = 0; shift < 32; shift += 8) text += static_cast<char>(word >> shift);
  return text.substr(0, text.find('\0'));
}

Instruction decode(Words words) {
  Instruction inst{.op = static_cast<Opcode>(words[0] & spv::OpCodeMask)};
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(inst.op, &has_result, &has_type);
  auto next = words.begin() + 1;
  if (has_type) inst.type = *next++;
  if (has_result) inst.result = *next++;
  inst.operands.assign(next, words.end());

  const bool reads_image = inst.op >= OpImageSampleImplicitLod && inst.op <= OpImageFetch;
  if (const std::size_t at = reads_image ? 2 : 1; (reads_image || inst.op == OpExtInst) && at < inst.operands.size()) {
    inst.extra = inst.operands[at];
    inst.operands.erase(inst.operands.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return inst;
}

class Parser {
 public:
  void add(Instruction inst) {
    const Words operands = inst.operands;
    switch (inst.op) {
      case OpExtInstImport:
        if (text_of(operands).starts_with("NonSemantic.Shader.DebugInfo")) debug_set_ = inst.result;
        return;
      case OpEntryPoint: binary.entry = operands[1]; return;
      case OpString: strings_[inst.result] = text_of(operands); return;
      case OpName: binary.names[operands[0]] = text_of(operands.subspan(1)); return;
      case OpMemberName: binary.member_names[{operands[0], operands[1]}] = text_of(operands.subspan(2)); return;
      case OpDecorate: binary.decorations[{operands[0], spv::Decoration{operands[1]}}] = operands.back(); return;
      case OpMemberDecorate:
        if (spv::Decoration{operands[2]} == spv::Decoration::Offset)
          binary.member_offsets[{operands[0], operands[1]}] = operands[3];
        return;
      case OpLine: line_ = operands[1]; return;
      case OpNoLine: return;
      case OpFunction:
        function_ = &(binary.functions[inst.result] = {.id = inst.result, .result_type = inst.type});
        return;
      case OpFunctionParameter: function_->parameters.push_back(std::move(inst)); return;
      case OpFunctionEnd: function_ = nullptr; return;
      case OpExtInst:
      case OpExtInstWithForwardRefsKHR:
        if (operands[0] == debug_set_) return add_debug(inst.extra, operands.subspan(1));
        inst.operands.erase(inst.operands.begin());
        break;
      default: break;
    }
    inst.line = line_;
    if (function_ && inst.op != OpUndef) return function_->body.push_back(std::move(inst));
    if (inst.op == OpVariable) binary.globals.push_back(inst.result);
    if (const Id id = inst.result) binary.declarations[id] = std::move(inst);
  }

  Binary binary;

 private:
  std::uint32_t number(Id constant) const { return binary.declarations.at(constant).operands.at(0); }

  void add_debug(std::uint32_t kind, Words operands) {
    switch (kind) {
      case NonSemanticShaderDebugInfo100DebugLine: line_ = number(operands[1]); break;
      case NonSemanticShaderDebugInfo100DebugDeclare:
        function_->body.push_back({.op = OpLifetimeStart, .operands = {operands[1]}, .line = line_});
        break;
      case NonSemanticShaderDebugInfo100DebugGlobalVariable:
        binary.lines[operands[7]] = number(operands[3]);
        // Equal constants share an id, and then neither name is right for all its uses.
        if (const auto [name, is_new] = binary.names.try_emplace(operands[7], strings_[operands[0]]); !is_new) {
          if (binary.declarations[operands[7]].op != OpVariable) name->second.clear();
        }
        break;
      case NonSemanticShaderDebugInfo100DebugFunctionDefinition:
        binary.lines[function_->id] = line_;
        function_->own_start = function_->body.size();
        break;
      default: break;
    }
  }

  Id debug_set_ = 0;
  std::uint32_t line_ = 0;
  std::unordered_map<Id, std::string> strings_;
  FunctionCode* function_ = nullptr;
};

}  // namespace

std::span<const Id> Instruction::inputs() const {
  switch (op) {
    case OpVariable:
    case OpLifetimeStart:
    case OpLoopMerge:
    case OpSelectionMerge:
    case OpBranch: return {};
    case OpLoad:
    case OpSwitch:
    case OpBranchConditional:
    case OpCompositeExtract: return std::span(operands).first(1);
    case OpStore:
    case OpVectorShuffle:
    case OpCompositeInsert: return std::span(operands).first(2);
    default: return operands;
  }
}

std::string Binary::name_of(Id id) const {
  const auto found = names.find(id);
  return found == names.end() ? "" : found->second;
}

Binary parse(Words words) {
  if (words.size() < header_words || words[0] != spv::MagicNumber) fail(Code::syntax, {}, "this is not SPIR-V");
  Parser parser;
  for (words = words.subspan(header_words); !words.empty();) {
    const std::size_t count = words[0] >> spv::WordCountShift;
    if (count == 0 || count > words.size()) fail(Code::syntax, {}, "the SPIR-V is cut short");
    parser.add(decode(words.first(count)));
    words = words.subspan(count);
  }
  return std::move(parser.binary);
}

std::string_view name_of(Opcode op) { return spv::OpToString(op); }

}  // namespace lacquer::spirv
