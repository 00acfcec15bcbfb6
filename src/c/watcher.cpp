#include <lacquer/watcher.h>

#include "c/handles.h"

using namespace lacquer;
using namespace lacquer::c;

struct LacquerWatcher {
  Library library;
  Watcher watcher{library};
  std::list<Error> errors;
  std::vector<LacquerError> views;  ///< Of those, side by side.
};

namespace {

template <class User>
void poll(LacquerWatcher* watcher, User& user, std::uint32_t milliseconds, LacquerReload* reload) {
  auto& result = *GIVEN(reload);
  if (&GIVEN(watcher)->library.state() != &user.library().state())
    fail(Code::bad_value, {}, "the watcher was made from another library");
  Reload done = watcher->watcher.wait(user, std::chrono::milliseconds(milliseconds));
  watcher->errors.clear();
  watcher->views.clear();
  for (Diagnostic& error : done.errors) watcher->views.push_back(watcher->errors.emplace_back(std::move(error)));
  result = {done.changed, watcher->views.data(), watcher->views.size()};
}

}  // namespace

LacquerError* lacquer_watcher_create(const LacquerLibrary* library, LacquerWatcher** watcher) {
  return guard([&] {
    auto& result = *GIVEN(watcher);
    result = new LacquerWatcher{GIVEN(library)->library};
  });
}

void lacquer_watcher_destroy(LacquerWatcher* watcher) { delete watcher; }

LacquerError* lacquer_watcher_poll_stack(LacquerWatcher* watcher, LacquerStack* stack, uint32_t milliseconds,
                                         LacquerReload* reload) {
  return guard([&] { poll(watcher, GIVEN(stack)->stack, milliseconds, reload); });
}

LacquerError* lacquer_watcher_poll_filters(LacquerWatcher* watcher, LacquerFilters* filters, uint32_t milliseconds,
                                           LacquerReload* reload) {
  return guard([&] { poll(watcher, registry_of(*GIVEN(filters)), milliseconds, reload); });
}

LacquerError* lacquer_watcher_poll_volumes(LacquerWatcher* watcher, LacquerVolumes* volumes, uint32_t milliseconds,
                                           LacquerReload* reload) {
  return guard([&] { poll(watcher, GIVEN(volumes)->volumes, milliseconds, reload); });
}
