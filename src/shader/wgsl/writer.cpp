#include "shader/wgsl/writer.h"

#include <algorithm>
#include <map>

#include "base/failure.h"
#include "shader/ir/build.h"
#include "shader/ir/signature.h"
#include "shader/ir/walk.h"
#include "shader/transform/lower_short_circuits.h"
#include "shader/wgsl/expression_writer.h"
#include "shader/wgsl/inventory.h"
#include "shader/wgsl/names.h"

namespace lacquer::wgsl {
namespace {

using ir::Block;
using ir::Op;
using ir::Stmt;
using Kind = ir::Type::Kind;

/// naga wants a `return` at the end of every branch, even after a loop that is only ever left by one.
bool ends_in_return(const Block& block) {
  if (block.empty()) return false;
  const Stmt& last = block.back();
  if (const auto* branch = last.as<ir::If>()) return ends_in_return(branch->accept) && ends_in_return(branch->reject);
  if (const auto* scope = last.as<ir::Scope>()) return ends_in_return(scope->body);
  return last.as<ir::Return>();
}

/// Whether it is a statement with no `_ =` before it.
bool stands_alone(const ir::Expr& value) {
  return value.op == Op::call || value.type.is(Kind::none) ||
         (value.op == Op::builtin && value.builtin().family == ir::Builtin::Family::atomic && value.args.size() > 1);
}

bool fits_in_for(const Block& block) {
  if (block.size() != 1) return block.empty();
  // naga has no `_ = value` there.
  const auto* evaluate = block[0].as<ir::Evaluate>();
  return evaluate ? stands_alone(*evaluate->value) : block[0].as<ir::Declare>() || block[0].as<ir::Assign>();
}

/// Whether the loop's continuing block can be the last part of a `for`, which cannot see into the body.
bool has_plain_update(const ir::Loop& loop) {
  if (loop.break_if || !fits_in_for(loop.continuing)) return false;
  if (loop.continuing.empty()) return true;
  std::unordered_set<const ir::Variable*> inner;
  for (const Stmt& stmt : loop.body)
    if (const auto* declare = stmt.as<ir::Declare>()) inner.insert(declare->variable.get());
  bool is_plain = !loop.continuing[0].as<ir::Declare>();
  ir::for_each_expr(loop.continuing, [&](const ir::Expr& expr) {
    is_plain &= expr.op != Op::variable || !inner.contains(expr.variable().get());
  });
  return is_plain;
}

class Writer {
 public:
  explicit Writer(const ir::Module& module) : inventory_(take_inventory(module)) { name_declarations(module); }

  std::string run(const WriteOptions& options) && {
    constants();
    for (const ir::Struct* each : inventory_.structs) structure(*each);
    for (const ir::Variable* each : inventory_.globals) global(*each);
    for (const ir::Function* each : inventory_.functions) function(*each);

    if (options.for_wgpu) {
      out_.extensions.erase("subgroups");
      out_.relaxed_rules.erase("subgroup_uniformity");
    }
    std::string directives;
    for (const std::string_view extension : out_.extensions) directives += fmt::format("enable {};\n", extension);
    for (const std::string_view rule : out_.relaxed_rules) directives += fmt::format("diagnostic(off, {});\n", rule);
    for (const ir::Function* each : inventory_.functions) {
      if (each->stage != ir::Stage::none && out_.builtins.contains(each->name))
        fail(Code::type, each->where,
             fmt::format("this entry point hides the built-in '{}', which is needed", each->name));
    }
    return directives + (directives.empty() ? "" : "\n") + out_.text;
  }

 private:
  template <class... Pieces>
  void write(const Pieces&... pieces) {
    (out_.write(pieces), ...);
  }

  template <class... Pieces>
  void line(const Pieces&... pieces) {
    out_.text.append(4 * static_cast<std::size_t>(out_.indent), ' ');
    write(pieces...);
  }

  void blank_line() { write(out_.text.empty() ? "" : "\n"); }

  /// Those of the module itself choose first.
  void name_declarations(const ir::Module& module) {
    for (const ir::Function* each : inventory_.functions)
      if (each->stage != ir::Stage::none) out_.names[each] = free_names_.claim_any(each->name);
    const auto name_all = [&](const auto&... lists) {
      const auto name = [&](const auto& each) {
        if (!out_.names.contains(&*each)) out_.names[&*each] = free_names_.claim(each->name);
      };
      (std::ranges::for_each(lists, name), ...);
    };
    name_all(module.globals, module.functions, module.structs, inventory_.globals, inventory_.functions,
             inventory_.structs);
    for (const ir::Struct* each : inventory_.structs) {
      Names members;
      for (const ir::Member& member : each->members) out_.names[&member] = members.claim_any(member.name);
    }
    for (const auto& [twin, first] : inventory_.twins) {
      out_.names[twin] = out_.names[first];
      for (std::size_t i = 0; i < twin->members.size(); ++i)
        out_.names[&twin->members[i]] = out_.names[&first->members[i]];
    }
  }

  /// One for each name and value, in order of name.
  void constants() {
    std::map<std::pair<std::string_view, std::string>, std::string> named;
    std::map<std::string, std::string> declarations;
    for (const ir::Expr* use : inventory_.named_constants) {
      // A plain literal would make the constant abstract.
      if (use->type.is(Kind::scalar)) write(": ", use->type);
      write(" = ");
      std::span<const ir::Number> scalars = use->constant().scalars;
      out_.value(use->type, scalars);
      const auto [entry, is_new] = named.try_emplace({use->constant().name, std::exchange(out_.text, {})});
      if (is_new) declarations[entry->second = free_names_.claim(use->constant().name)] = entry->first.second;
      out_.names[use] = entry->second;
    }
    for (const auto& [name, rest] : declarations) write("const ", name, rest, ";\n");
  }

  void attribute(std::string_view name, std::optional<std::uint32_t> value) {
    if (value) write("@", name, "(", std::to_string(*value), ") ");
  }

  void attributes(const ir::Interface& interface) {
    if (!interface.builtin.empty()) write("@builtin(", interface.builtin, ") ");
    attribute("location", interface.location);
    attribute("blend_src", interface.blend_source);
    if (!interface.interpolation.empty())
      write("@interpolate(", interface.interpolation, interface.sampling.empty() ? "" : ", ", interface.sampling, ") ");
    if (interface.invariant) write("@invariant ");
    if (interface.blend_source) out_.extensions.insert("dual_source_blending");
    if (interface.builtin == "clip_distances") out_.extensions.insert("clip_distances");
    if (interface.builtin.contains("subgroup")) out_.extensions.insert("subgroups");
  }

  void structure(const ir::Struct& structure) {
    blank_line();
    write("struct ", out_.names[&structure], " {\n");
    for (const ir::Member& member : structure.members) {
      write("    ");
      attribute("align", member.align);
      attribute("size", member.size);
      attributes(member.interface);
      write(out_.names[&member], ": ", member.type, ",\n");
    }
    write("}\n");
  }

  void global(const ir::Variable& variable) {
    if (&variable == inventory_.globals.front()) blank_line();
    attribute("id", variable.override_id);
    if (variable.binding) {
      attribute("group", variable.binding->group);
      attribute("binding", variable.binding->binding);
    }
    const bool is_override = variable.kind == ir::Variable::Kind::override;
    write(is_override ? "override" : "var");
    if (!is_override && !variable.type.is_handle()) {
      const bool is_written = variable.space == ir::AddressSpace::storage && variable.access != ir::Access::read;
      write("<", to_string(variable.space), is_written ? ", read_write>" : ">");
    }
    write(" ", out_.names[&variable]);
    type_and_value(variable.type, variable.initializer, true);
    write(";\n");
  }

  void type_and_value(const ir::Type& type, const ir::ExprRef& value, bool show_both) {
    if (can_spell(type) && (show_both || !value)) write(": ", type);
    if (value) write(" = ", value);
    if (value || can_spell(type)) return;
    write(" = ");
    out_.zero(type);
  }

  void function(const ir::Function& function) {
    blank_line();
    free_names_.restart_numbers();
    const bool is_entry = function.stage != ir::Stage::none;
    write(std::array{"", "@vertex\n", "@fragment\n", "@compute @workgroup_size("}[std::to_underlying(function.stage)]);
    if (function.stage == ir::Stage::compute) {
      for (const ir::ExprRef& size : function.workgroup_size)
        write(size, &size == &function.workgroup_size.back() ? ")\n" : ", ");
    }
    write("fn ", out_.names[&function], "(");
    for (const ir::VariableRef& parameter : function.parameters) {
      if (&parameter != function.parameters.data()) write(", ");
      if (is_entry) attributes(parameter->interface);
      const std::string name = free_names_.claim(parameter->name);
      write(name, ": ", parameter->type);
      bring_into_scope(*parameter, name);
    }
    write(") ");
    const bool has_result = !function.result.is(Kind::none);
    if (has_result) {
      write("-> ");
      if (is_entry) attributes(function.result_interface);
      write(function.result, " ");
    }
    braces([&] {
      statements(function.body);
      if (!has_result || ends_in_return(function.body)) return;
      line("return ");
      out_.zero(function.result);
      write(";\n");
    });
    end_scope(0);
    write("\n");
  }

  // No local hides another name, so nothing can be captured. A name is free again once its block ends.
  void bring_into_scope(const ir::Variable& variable, std::string name) {
    locals_.emplace_back(&variable, std::exchange(out_.names[&variable], std::move(name)));
  }

  void end_scope(std::size_t first_local) {
    for (; locals_.size() > first_local; locals_.pop_back()) {
      auto& [variable, earlier_name] = locals_.back();
      free_names_.release(std::exchange(out_.names[variable], std::move(earlier_name)));
    }
  }

  template <class Body>
  void braces(const Body& body) {
    const std::size_t first_local = locals_.size();
    write("{\n");
    ++out_.indent;
    body();
    --out_.indent;
    line("}");
    end_scope(first_local);
  }

  void block(const Block& body) {
    braces([&] { statements(body); });
  }

  void statements(const Block& body) {
    for (const Stmt& stmt : body) {
      line();
      statement(stmt);
      write(out_.text.ends_with('}') ? "\n" : ";\n");
    }
  }

  void statement(const Stmt& stmt) {
    std::visit([&](const auto& each) { node(each); }, stmt.node);
  }

  void node(const ir::Declare& declare) {
    const ir::Variable& variable = *declare.variable;
    std::string name = free_names_.claim(variable.name);
    write(variable.kind == ir::Variable::Kind::var || !declare.value ? "var " : "let ", name);
    // With no initialiser, naga clears a variable once for each call, and not in each round of a loop.
    const bool needs_zero = !declare.value && open_loops_ > 0;
    type_and_value(variable.type, needs_zero ? ir::construct(variable.type) : declare.value, false);
    bring_into_scope(variable, std::move(name));
  }

  void node(const ir::Assign& assign) {
    const std::string_view symbol = assign.compound ? ir::symbol_of(*assign.compound) : "";
    const ir::Expr& value = *assign.value;
    const bool is_step = (symbol == "+" || symbol == "-") && assign.target->type.is(Kind::scalar) &&
                         value.op == Op::constant && value.constant().name.empty() &&
                         value.constant().scalars[0] == ir::Number(std::int64_t{1}) &&
                         assign.target->op != Op::dereference;
    if (is_step) return write(assign.target, symbol, symbol);
    write(assign.target, " ", symbol, "= ", assign.value);
  }

  void node(const ir::Evaluate& evaluate) { write(stands_alone(*evaluate.value) ? "" : "_ = ", evaluate.value); }

  void node(const ir::If& branch) {
    write("if ", branch.condition, " ");
    block(branch.accept);
    if (branch.reject.empty()) return;
    write(" else ");
    if (branch.reject.size() == 1 && branch.reject[0].as<ir::If>()) return statement(branch.reject[0]);
    block(branch.reject);
  }

  void node(const ir::Switch& choice) {
    const ir::Scalar scalar = choice.selector->type.scalar;
    write("switch ", choice.selector, " ");
    braces([&] {
      for (const ir::Case& each : choice.cases) {
        line(each.values.empty() ? "" : "case ");
        for (const std::int64_t& value : each.values)
          write(std::to_string(value), scalar == ir::Scalar::u32 ? "u" : "",
                &value != &each.values.back() || each.is_default ? ", " : "");
        write(each.is_default ? "default: " : ": ");
        block(each.body);
        write("\n");
      }
      if (std::ranges::none_of(choice.cases, &ir::Case::is_default)) line("default: {}\n");
    });
  }

  void node(const ir::Loop& loop) {
    const bool is_plain = has_plain_update(loop);
    if (loop.start.empty() || (is_plain && fits_in_for(loop.start))) return rounds(loop, loop.start, is_plain);
    braces([&] {
      statements(loop.start);
      line();
      rounds(loop, {}, is_plain);
      write("\n");
    });
  }

  void rounds(const ir::Loop& loop, const Block& start, bool is_plain) {
    ++open_loops_;
    is_plain ? plain_loop(loop, start) : general_loop(loop);
    --open_loops_;
  }

  void plain_loop(const ir::Loop& loop, const Block& start) {
    const std::size_t first_local = locals_.size();
    if (start.empty() && loop.continuing.empty()) {
      loop.condition ? write("while ", loop.condition, " ") : write("loop ");
    } else {
      write("for (");
      if (!start.empty()) statement(start[0]);
      loop.condition ? write("; ", loop.condition, ";") : write(";;");
      if (!loop.continuing.empty()) {
        write(" ");
        statement(loop.continuing[0]);
      }
      write(") ");
    }
    block(loop.body);
    end_scope(first_local);
  }

  void general_loop(const ir::Loop& loop) {
    write("loop ");
    braces([&] {
      if (loop.condition) {
        const ir::Expr fails{Op::logical_not, loop.condition->type, {}, {loop.condition}};
        statements({{ir::If{std::make_shared<const ir::Expr>(fails), {{ir::Break{}}}}}});
      }
      statements(loop.body);
      line("continuing ");
      braces([&] {
        statements(loop.continuing);
        if (loop.break_if) line("break if ", loop.break_if, ";\n");
      });
      write("\n");
    });
  }

  void node(const ir::Scope& scope) { block(scope.body); }
  void node(const ir::Return& exit) { exit.value ? write("return ", exit.value) : write("return"); }
  void node(ir::Break) { write("break"); }
  void node(ir::Continue) { write("continue"); }
  void node(ir::Discard) { write("discard"); }

  Inventory inventory_;
  ExpressionWriter out_;
  Names free_names_;
  int open_loops_ = 0;
  /// In scope, each with the name that it had before: one variable can be declared in several places.
  std::vector<std::pair<const ir::Variable*, std::string>> locals_;
};

}  // namespace

std::string write(const ir::Module& module, const WriteOptions& options) {
  return Writer(options.for_wgpu ? ir::lower_short_circuits(module) : module).run(options);
}

}  // namespace lacquer::wgsl
