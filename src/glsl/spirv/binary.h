#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <unordered_map>
#include <vector>

namespace lacquer::spirv {

using Id = std::uint32_t;
using Opcode = spv::Op;

struct Instruction {
  Opcode op = Opcode::OpNop;
  Id type = 0;
  Id result = 0;
  std::vector<std::uint32_t> operands;
  std::uint32_t extra = 0;  ///< Taken out of the operands: which extended instruction, or an image's operand mask.
  std::uint32_t line = 0;

  /// The operands that name values.
  std::span<const Id> inputs() const;
};

struct FunctionCode {
  Id id = 0;
  Id result_type = 0;
  std::vector<Instruction> parameters;
  /// OpLifetimeStart stands where the author declared a variable. Storing the id 0 stores zero.
  std::vector<Instruction> body;
  std::size_t own_start = 0;   ///< In an entry point, what comes before this initialises the globals.
  std::vector<bool> by_value;  ///< For each parameter: whether no caller looks at it after the call.
};

/// A module taken apart, with its debug information folded into names and lines.
struct Binary {
  std::unordered_map<Id, Instruction> declarations;  ///< Types, constants and globals.
  std::vector<Id> globals;
  std::map<Id, FunctionCode> functions;
  Id entry = 0;

  std::unordered_map<Id, std::string> names;
  std::unordered_map<Id, std::uint32_t> lines;  ///< Of globals and functions.
  std::map<std::pair<Id, std::uint32_t>, std::string> member_names;
  std::map<std::pair<Id, std::uint32_t>, std::uint32_t> member_offsets;
  std::map<std::pair<Id, spv::Decoration>, std::uint32_t> decorations;

  /// Empty if it has none.
  std::string name_of(Id id) const;
};

Binary parse(std::span<const std::uint32_t> words);

/// As the specification spells it.
std::string_view name_of(Opcode op);

}  // namespace lacquer::spirv
