#pragma once

#include <deque>

#include "materials/netlist.h"
#include "materials/signals.h"

namespace lacquer {

/// Outputs that one material works out, counting those of a function at each call.
inline constexpr std::size_t max_evaluated_outputs = 100000;
/// Functions that each call the next.
inline constexpr std::size_t max_function_depth = 64;

/// Turns the part of a graph that is asked for into a circuit. It walks back along the wires with a stack of its own,
/// and into functions, which leave no trace in the code.
class Evaluator {
 public:
  /// With `is_preview`, the graph may be a function's, whose inputs are then zero.
  Evaluator(Netlist& graph, Project& project, DraftBuilder& builder, bool is_preview = false);

  /// `role` says whether textures that make up the value are colour.
  Signal output(Netlist::Output output, TextureRole role);

 private:
  /// The material's graph, or a function's at one call.
  struct Scope {
    Netlist* graph = nullptr;
    std::size_t caller = 0;  ///< The scope that the call is in,
    std::size_t call = 0;    ///< and its node.
    std::size_t depth = 0;
  };

  struct Demand {
    std::size_t scope = 0;
    std::size_t node = 0;
    std::size_t pin = 0;
    TextureRole role = TextureRole::color;

    bool operator==(const Demand&) const = default;
  };

  struct DemandHash {
    std::size_t operator()(const Demand& each) const {
      return ((each.scope * 1000003 + each.node) * 8 + each.pin) * 2 + std::to_underlying(each.role);
    }
  };

  /// Nothing if another output is needed first, which is then on top of `open_`.
  using Attempt = std::optional<Signal>;

  void work_off();
  Attempt attempt(const Demand& output);
  Attempt input(const Demand& input);
  Signal unwired(const Netlist::Node& node, std::size_t pin);
  /// An input that passes through as a Vec4.
  Attempt passed_on(const Demand& input);

  Signal param(const Demand& output);
  Attempt function_call(const Demand& output);
  Attempt function_input(const Demand& output);
  Attempt static_switch(const Demand& output);
  Attempt code_node(const Demand& output);
  std::vector<ir::ExprRef> texture(const Demand& output, std::size_t pin, const ir::Type& type);
  std::size_t scope_of_call(std::size_t scope, std::size_t call);

  [[noreturn]] void refuse_cycle(const Demand& input, const Demand& source) const;
  Netlist& graph_of(const Demand& demand) const { return *scopes_[demand.scope].graph; }
  const Netlist::Node& node_of(const Demand& demand) const { return graph_of(demand).node(demand.node); }

  Project& project_;
  DraftBuilder& builder_;
  Circuit& circuit_;
  bool is_preview_;
  std::deque<Scope> scopes_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> scopes_by_call_;
  std::map<const GraphFile*, Netlist> functions_;
  std::vector<Demand> open_;
  std::unordered_map<Demand, Attempt, DemandHash> results_;  ///< With nothing for those that are open.
  std::size_t evaluated_ = 0;
  std::map<std::string, TextureRole> texture_roles_;  ///< That each path was first read in.
  std::map<std::tuple<std::string, TextureRole, TextureData::Kind>, TextureRef> textures_;
};

}  // namespace lacquer
