#pragma once

// What the tests of reloading share. None depends on how long anything takes.

#include "effects/effects_test.h"

namespace lacquer::testing {

using namespace std::chrono_literals;

/// A stack whose files are in a folder of its own. An "image" is a text file, whose length is its width.
class Reloading : public ::testing::Test {
 protected:
  static Result<Image> read_fake_image(const std::string& path) {
    const auto width = static_cast<std::uint32_t>(contents_of(path).size());
    if (width == 0) return std::unexpected(Diagnostic{.code = Code::io, .message = "no image", .file = path});
    return Image{.size = {width, 1}, .pixels = std::vector<std::byte>(width * 4)};
  }

  /// Keeps `stack` up to date until `done(reload)`.
  template <class Done>
  void until(const Done& done) {
    Reload last;
    for (const auto end = std::chrono::steady_clock::now() + 30s; std::chrono::steady_clock::now() < end;) {
      Reload reload = watcher.wait(stack, 100ms);
      if (done(reload)) return;
      if (reload) last = std::move(reload);
    }
    throw std::runtime_error("it never came about; " + (last.errors.empty() ? "" : to_string(last.errors[0])));
  }

  void until_error(std::string_view text) {
    until([&](const Reload& reload) {
      return std::ranges::any_of(reload.errors, [&](const Diagnostic& each) { return to_string(each).contains(text); });
    });
  }

  void until_value(const Entry* entry, std::string_view name, const Value& value) {
    until([&](const Reload&) { return entry->get(name) == value; });
  }

  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& [entry, phase] : stack.order()) found.push_back(entry->effect()->name);
    return found;
  }

  void until_names(const std::vector<std::string>& wanted) {
    until([&](const Reload&) { return names() == wanted; });
  }

  TemporaryFolder folder;
  Library library{{.read_image = read_fake_image}};
  Stack stack{library};
  Watcher watcher{library, {.patience = 20ms}};
};

}  // namespace lacquer::testing
