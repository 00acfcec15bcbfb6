#include <lacquer/filter.h>

#include <utility>

namespace lacquer {

std::string_view to_string(FilterSlot slot) {
  constexpr std::string_view names[] = {"filter", "backdropFilter", "morphFilter"};
  return names[std::to_underlying(slot)];
}

StyleWarning StyleWarning::in(FilterSlot slot, std::string_view problem, std::string value, Diagnostic cause) {
  return {std::string(to_string(slot)).append(problem), std::move(value), std::move(cause)};
}

}  // namespace lacquer
