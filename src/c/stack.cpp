#include "base/schema.h"
#include "c/handles.h"

using namespace lacquer;
using namespace lacquer::c;

namespace {

Entry& find_entry(LacquerStack* stack, std::uint64_t id) {
  for (const auto& [entry, phase] : GIVEN(stack)->stack.order())
    if (entry->id() == id) return const_cast<Entry&>(*entry);
  fail(Code::unknown_name, {}, fmt::format("the stack has no entry {}", id));
}

void tell_id(Result<Entry*> added, std::uint64_t* id) {
  const Entry* entry = unwrap(std::move(added));
  if (id) *id = entry->id();
}

}  // namespace

LacquerError* lacquer_stack_create(const LacquerLibrary* library, LacquerStack** stack) {
  return guard([&] {
    auto& result = *GIVEN(stack);
    result = new LacquerStack{{Stack(GIVEN(library)->library)}};
  });
}

void lacquer_stack_destroy(LacquerStack* stack) { delete stack; }

LacquerError* lacquer_stack_add(LacquerStack* stack, const char* use, uint64_t* entry) {
  return guard([&] { tell_id(GIVEN(stack)->stack.add(GIVEN(use)), entry); });
}

LacquerError* lacquer_stack_add_spec(LacquerStack* stack, const char* spec, uint64_t* entry) {
  return guard([&] { tell_id(GIVEN(stack)->stack.add_spec(GIVEN(spec)), entry); });
}

LacquerError* lacquer_stack_add_source(LacquerStack* stack, const char* name, const char* wgsl, uint64_t* entry) {
  return guard([&] {
    Library library = GIVEN(stack)->stack.library();
    tell_id(stack->stack.add(unwrap(library.add(GIVEN(name), GIVEN(wgsl)))), entry);
  });
}

LacquerError* lacquer_stack_add_look(LacquerStack* stack, const char* path) {
  return guard([&] { unwrap(GIVEN(stack)->stack.add_look(GIVEN(path))); });
}

LacquerError* lacquer_stack_remove(LacquerStack* stack, uint64_t entry) {
  return guard([&] { GIVEN(stack)->stack.remove(&find_entry(stack, entry)); });
}

LacquerError* lacquer_stack_entries(LacquerStack* stack, const LacquerEntryInfo** entries, size_t* count) {
  return guard([&] {
    auto results = std::tie(*GIVEN(entries), *GIVEN(count));
    GIVEN(stack)->entries.clear();
    stack->effects.clear();
    for (const auto& [entry, phase] : stack->stack.order()) {
      const Effect& effect = *stack->effects.emplace_back(entry->effect());
      stack->entries.push_back({entry->id(), effect.name.c_str(), write_phase(phase), entry->weight, entry->enabled});
    }
    results = std::tuple(stack->entries.data(), stack->entries.size());
  });
}

LacquerError* lacquer_stack_set(LacquerStack* stack, uint64_t entry, const char* param, const double* numbers,
                                size_t count) {
  return guard([&] { unwrap(find_entry(stack, entry).set(GIVEN(param), read_value({numbers, count, ""}))); });
}

LacquerError* lacquer_stack_set_text(LacquerStack* stack, uint64_t entry, const char* param, const char* text) {
  return guard([&] { unwrap(find_entry(stack, entry).set(GIVEN(param), GIVEN(text))); });
}

LacquerError* lacquer_stack_set_image(LacquerStack* stack, uint64_t entry, const char* param,
                                      const LacquerImage* image) {
  return guard([&] {
    unwrap(find_entry(stack, entry).set_image(GIVEN(param), std::make_shared<const Image>(read_image(*GIVEN(image)))));
  });
}

LacquerError* lacquer_stack_set_weight(LacquerStack* stack, uint64_t entry, float weight) {
  return guard([&] { find_entry(stack, entry).weight = unwrap(to_weight(weight)); });
}

LacquerError* lacquer_stack_set_enabled(LacquerStack* stack, uint64_t entry, uint32_t enabled) {
  return guard([&] { find_entry(stack, entry).enabled = enabled != 0; });
}

LacquerError* lacquer_stack_get(LacquerStack* stack, uint64_t entry, const char* param, LacquerValue* value) {
  return guard([&] {
    auto& result = *GIVEN(value);
    const Entry& found = find_entry(stack, entry);
    const auto& [numbers, text] = stack->value = unwrap(found.get(GIVEN(param)));
    result = {numbers.data(), numbers.size(), text.c_str()};
  });
}
