#pragma once

#include <lacquer/stack.h>

#include <chrono>

namespace lacquer {

struct WatcherDesc {
  /// Files are read again once they have been left alone for this long.
  std::chrono::milliseconds quiet{15};
  /// The same for a plugin, and for a file that looks half saved: gone, empty, or text that stops short.
  std::chrono::milliseconds patience{300};
};

/// Keeps stacks up to date with the shaders, imports, looks, images and plugins that their library has read, or has
/// failed to read. It has no thread: use it on the library's.
class Watcher {
 public:
  explicit Watcher(Library library, const WatcherDesc& desc = {});
  ~Watcher();
  Watcher(Watcher&&) noexcept;
  Watcher& operator=(Watcher&&) noexcept;

  /// Call it once a frame for each Stack and FilterRegistry of the library. It never waits, but reads what has changed.
  template <class User>
  Reload poll(User& user) {
    return wait(user, {});
  }
  /// The same, but it waits until there is something to tell, or the time is up.
  template <class User>
  Reload wait(User& user, std::chrono::milliseconds timeout) {
    return wait_for({[&] { return user.revision(); }, [&] { return user.refresh(); }}, timeout);
  }

  /// Also tells when these files change from how they are now, or these folders gain or lose a name that is not
  /// hidden. They take the place of those given before.
  void watch(const std::vector<std::string>& paths);

 private:
  class State;

  struct Follower {
    std::function<std::uint64_t()> revision;
    std::function<Reload()> refresh;
  };
  Reload wait_for(const Follower& follower, std::chrono::milliseconds timeout);

  std::unique_ptr<State> state_;
};

}  // namespace lacquer
