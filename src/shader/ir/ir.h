#pragma once

// The typed tree that every shader language is read into.
//
// Nodes are immutable and shared. A use points straight at its declaration, so names are only labels: the writer
// makes them unique. Shaders cannot recurse, so there are no cycles. It follows that code from any number of modules
// can be combined just by pointing at it, and that threads can share it freely.

#include <array>
#include <variant>

#include "shader/ir/type.h"

namespace lacquer::ir {

struct Builtin;
struct Function;
struct Variable;
using FunctionRef = std::shared_ptr<const Function>;
using VariableRef = std::shared_ptr<const Variable>;

struct BindingPoint {
  std::uint32_t group = 0;
  std::uint32_t binding = 0;

  bool operator==(const BindingPoint&) const = default;
};

/// Anything that a name in an expression stands for. A `const` is not one: its uses hold its value.
struct Variable {
  enum class Kind : std::uint8_t { let, var, parameter, global, override };

  Kind kind = Kind::let;
  std::string name;
  Type type;
  Location where;
  AddressSpace space = AddressSpace::function;  ///< Of a global.
  Access access = Access::read_write;           ///< Of a global.
  std::optional<BindingPoint> binding;          ///< Of a resource.
  ExprRef initializer;                          ///< Of a global or an override. May be null.
  std::optional<std::uint32_t> override_id;
  Interface interface;  ///< Of an entry point's parameter.
};

/// One scalar. Floats of any width are held as double, and integers as int64.
using Number = std::variant<bool, std::int64_t, double>;

struct Constant {
  std::vector<Number> scalars;  ///< In memory order: matrices by column, arrays and structs flattened.
  std::string name;             ///< Of the `const` that it came from, if any.
};

struct Swizzle {
  std::array<std::uint8_t, 4> lanes{};  ///< As many count as the result has components.
};

enum class Op : std::uint8_t {
  constant,   ///< Holds a Constant.
  variable,   ///< Holds a VariableRef.
  call,       ///< Holds a FunctionRef.
  builtin,    ///< Holds a Builtin.
  construct,  ///< Builds or converts to the expression's type; with no arguments, gives zero.
  bitcast,
  member,   ///< Holds the index of a member of args[0], which is a struct and never a pointer to one.
  swizzle,  ///< Holds a Swizzle of the vector args[0].
  index,    ///< args[0][args[1]].

  address_of,
  dereference,
  negate,
  logical_not,
  complement,

  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  logical_and,
  logical_or,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
};

struct Expr {
  Op op = Op::constant;
  Type type;
  Location where;
  std::vector<ExprRef> args;
  std::variant<std::monostate, Constant, VariableRef, FunctionRef, const Builtin*, std::uint32_t, Swizzle> payload;

  const Constant& constant() const { return std::get<Constant>(payload); }
  const VariableRef& variable() const { return std::get<VariableRef>(payload); }
  const FunctionRef& callee() const { return std::get<FunctionRef>(payload); }
  const Builtin& builtin() const { return *std::get<const Builtin*>(payload); }
  std::uint32_t member() const { return std::get<std::uint32_t>(payload); }
  const Swizzle& swizzle() const { return std::get<Swizzle>(payload); }
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Declare {
  VariableRef variable;
  ExprRef value;  ///< Null for a `var` that starts at zero.
};

/// `x++` is held as `x += 1`.
struct Assign {
  ExprRef target;
  ExprRef value;
  std::optional<Op> compound;
};

/// A call for its side effects, or `_ = value`.
struct Evaluate {
  ExprRef value;
};

struct If {
  ExprRef condition;
  Block accept;
  Block reject;
};

struct Case {
  std::vector<std::int64_t> values;
  bool is_default = false;
  Block body;
};

struct Switch {
  ExprRef selector;
  std::vector<Case> cases;
};

/// `for`, `while` and `loop` alike. Any part may be empty or null.
struct Loop {
  Block start;        ///< Runs once.
  ExprRef condition;  ///< Tested before each round.
  Block body;
  Block continuing;  ///< Runs after each round, even one cut short by `continue`. Sees the body's declarations.
  ExprRef break_if;  ///< Tested after `continuing`.
};

struct Scope {
  Block body;
};

struct Return {
  ExprRef value;  ///< Null in a function with no result.
};

struct Break {};
struct Continue {};
struct Discard {};

struct Stmt {
  std::variant<Declare, Assign, Evaluate, If, Switch, Loop, Scope, Return, Break, Continue, Discard> node;
  Location where;

  /// The statement as a `Node`, or null if it is something else.
  template <class Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

enum class Stage : std::uint8_t { none, vertex, fragment, compute };

struct Function {
  std::string name;
  std::vector<VariableRef> parameters;
  Type result;
  Block body;
  Location where;
  Stage stage = Stage::none;            ///< Other than none for an entry point.
  Interface result_interface;           ///< Of an entry point.
  std::vector<ExprRef> workgroup_size;  ///< Of a compute entry point: one to three values.
};

/// What a file declares, in the order written. What it imports is reached through the uses.
struct Module {
  std::vector<StructRef> structs;
  std::vector<VariableRef> globals;  ///< Overrides too.
  std::vector<FunctionRef> functions;

  /// Null if there is none of that name.
  FunctionRef function(std::string_view name) const;
  VariableRef global(std::string_view name) const;
};

}  // namespace lacquer::ir
