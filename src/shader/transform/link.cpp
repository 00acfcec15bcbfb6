#include "shader/transform/link.h"

#include <algorithm>

#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {

Module link(std::vector<FunctionRef> entries) {
  std::vector<VariableRef> kept;
  Substitution merge;
  for (const VariableRef& global : reach(entries).globals) {
    if (!is_embedded(global->where)) continue;
    const auto first = std::ranges::find_if(kept, [&](const VariableRef& known) {
      return same_place(known->where, global->where) && known->name == global->name &&
             known->binding == global->binding && known->type == global->type;
    });
    if (first == kept.end())
      kept.push_back(global);
    else
      merge.replace(global, use(*first));
  }
  for (FunctionRef& entry : entries) entry = merge.function(entry);
  return {.functions = std::move(entries)};
}

}  // namespace lacquer::ir
