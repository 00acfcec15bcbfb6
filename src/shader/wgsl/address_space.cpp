#include "shader/wgsl/address_space.h"

#include "base/failure.h"
#include "shader/ir/checked.h"

namespace lacquer::wgsl {
namespace {

using ir::AddressSpace;
using Kind = ir::Type::Kind;

/// Empty if there is none.
std::string_view objection_to(const ir::Type& type, AddressSpace space, ir::Access access) {
  const ir::Traits traits = ir::traits_of(type);
  if (type.is(Kind::pointer)) return "a pointer can only be a 'let' or a parameter";
  if (type.is_handle()) return space == AddressSpace::handle ? "" : "declare it outside functions, with a plain 'var'";
  if (space == AddressSpace::handle) return "write var<private>, var<uniform>, var<storage> or var<workgroup>";
  if (type.override_count && space != AddressSpace::workgroup)
    return "only a workgroup array can be sized by an override";
  if (traits.runtime_sized && space != AddressSpace::storage)
    return "only a storage buffer can have an array with no count";
  if (space >= AddressSpace::uniform && !traits.host_shareable) return "a buffer cannot hold bool: use u32";
  const bool is_shared =
      space == AddressSpace::workgroup || (space == AddressSpace::storage && access == ir::Access::read_write);
  return traits.has_atomic && !is_shared ? "atomics need var<workgroup> or var<storage, read_write>" : "";
}

}  // namespace

void check_contents(const ir::Type& type, AddressSpace space, ir::Access access, const Location& where) {
  if (space != AddressSpace::storage) ir::checked::limit_value(type, where);
  const std::string_view objection = objection_to(type, space, access);
  if (objection.empty()) return;
  fail(Code::type, where,
       space == AddressSpace::handle
           ? fmt::format("a variable of type {} needs an address space", to_string(type))
           : fmt::format("{} cannot be in the {} address space", to_string(type), to_string(space)),
       std::string(objection));
}

void check_uniform_layout(const ir::Type& type, const Location& where, std::unordered_set<const ir::Struct*>& sound) {
  if (type.is(Kind::array)) {
    if (ir::stride_of(type) % 16 == 0) return check_uniform_layout(*type.element, where, sound);
    fail(Code::type, where,
         fmt::format("in a uniform buffer, array elements must be a multiple of 16 bytes apart, but those of {} are {}",
                     to_string(type), ir::stride_of(type)),
         "use an array of vec4");
  }
  if (!type.is(Kind::structure) || !sound.insert(type.structure.get()).second) return;
  std::uint32_t least_offset = 0;
  for (const ir::Member& member : type.structure->members) {
    check_uniform_layout(member.type, member.where, sound);
    const bool is_struct = member.type.is(Kind::structure);
    if (member.offset < least_offset || ((is_struct || member.type.is(Kind::array)) && member.offset % 16 != 0)) {
      fail(Code::type, member.where,
           fmt::format("in a uniform buffer, '{}' cannot start at byte {}", member.name, member.offset),
           "structs and arrays there start and end at multiples of 16: add @align(16)");
    }
    if (is_struct) least_offset = member.offset + (ir::size_of(member.type) + 15) / 16 * 16;
  }
}

}  // namespace lacquer::wgsl
