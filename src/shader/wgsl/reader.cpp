#include "shader/wgsl/reader.h"

#include <algorithm>

#include "base/overloaded.h"
#include "shader/limits.h"
#include "shader/wgsl/entry_point.h"
#include "shader/wgsl/resolver.h"

namespace lacquer::wgsl {
namespace {

/// Resolves each declaration after those that it uses. Of an imported file, only what is used is resolved.
class Linker {
 public:
  Linker(Imports& imports, const ReadOptions& options) : imports_(imports), shader_{imports.root().unit} {
    if (options.provide)
      shader_.provide = [&](std::string_view name) { return options.provide(name, imports.root().comments); };
  }

  const Symbol& symbol_of(Item item) { return resolve(item, {}).symbol; }

 private:
  struct Resolved {
    Symbol symbol;
    bool is_done = false;
    int chain = 1;  ///< Declarations in the longest chain that starts here.
    int depth = 0;  ///< The greatest sum of their depths.
  };

  const Resolved& resolve(Item item, std::string_view use) {
    const syntax::Declaration& declaration = *item.declaration;
    const auto [entry, is_new] = resolved_.try_emplace(&declaration);
    Resolved& result = entry->second;
    if (result.is_done) return result;
    if (!is_new) refuse_cycle(item, use);
    const Location where = Location{item.file->source}.of(declaration.head.span);
    open_.push_back(item);
    limit_chain(static_cast<int>(open_.size()), where);

    std::vector<const Symbol*> uses;
    uses.reserve(declaration.uses.size());
    for (const syntax::Use& each : declaration.uses) {
      const Item target = imports_.find(*item.file, each);
      const Resolved* used = target.declaration ? &resolve(target, each.span) : nullptr;
      uses.push_back(used ? &used->symbol : nullptr);
      // A type or a constant is finished with, so no pass recurses through it.
      if (!used || std::holds_alternative<ir::Type>(used->symbol) || std::holds_alternative<ir::ExprRef>(used->symbol))
        continue;
      result.chain = std::max(result.chain, used->chain + 1);
      result.depth = std::max(result.depth, used->depth);
    }
    limit_chain(result.chain, where);
    result.depth += declaration.depth;
    if (result.depth > limits::total_depth)
      fail(Code::limit, where, fmt::format("with what it calls, this nests more than {} deep", limits::total_depth));

    result.symbol = Resolver(shader_, *item.file, declaration, std::move(uses)).resolve();
    result.is_done = true;
    open_.pop_back();
    return result;
  }

  static void limit_chain(int length, const Location& where) {
    if (length <= limits::declaration_depth) return;
    fail(Code::limit, where, fmt::format("more than {} declarations each use the next", limits::declaration_depth));
  }

  [[noreturn]] void refuse_cycle(Item item, std::string_view use) const {
    const syntax::Binding& head = item.declaration->head;
    std::string chain;
    for (const Item& link : std::span(std::ranges::find(open_, item.declaration, &Item::declaration), open_.end()))
      chain += fmt::format("{} -> ", link.declaration->head.name);
    fail(Code::type, Location{open_.back().file->source}.of(use),
         fmt::format("'{0}' {1} itself: {2}{0}", head.name, head.keyword == "fn" ? "calls" : "depends on", chain),
         head.keyword == "fn" ? "WGSL has no recursion" : "");
  }

  Imports& imports_;
  ShaderState shader_;
  std::unordered_map<const syntax::Declaration*, Resolved> resolved_;
  std::vector<Item> open_;
};

}  // namespace

Shader read(const SourceRef& source, const ReadOptions& options) {
  Imports imports(source, options);
  Linker linker(imports, options);
  File& root = imports.root();
  ir::Module module;
  for (const syntax::Declaration& declaration : root.unit.declarations) {
    std::visit(
        Overloaded{[&](const ir::Type& type) {
                     if (declaration.head.keyword == "struct") module.structs.push_back(type.structure);
                   },
                   [&](const ir::VariableRef& global) { module.globals.push_back(global); },
                   [&](const ir::FunctionRef& function) { module.functions.push_back(function); }, [](const auto&) {}},
        linker.symbol_of({&root, &declaration}));
  }
  check_entry_points(module);
  return {std::move(module), std::move(root.comments)};
}

}  // namespace lacquer::wgsl
