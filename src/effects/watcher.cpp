#include <lacquer/watcher.h>

#include <algorithm>
#include <utility>

#include "base/file_events.h"
#include "effects/library_state.h"

namespace lacquer {
namespace {

using SteadyClock = std::chrono::steady_clock;
using std::chrono::milliseconds;
using namespace std::chrono_literals;

/// A save may be noticed a whole frame late, and should not then wait all over again.
milliseconds untouched_for(const FileStamps& files) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  std::chrono::nanoseconds least = 1s;
  for (const auto& [path, stamp] : files) least = std::min(least, stamp.changed == 0ns ? 0ns : now - stamp.changed);
  return std::max(std::chrono::floor<milliseconds>(least), 0ms);
}

}  // namespace

/// Events only say when to look. Stamps say what has changed, and when it has stopped changing.
class Watcher::State {
 public:
  State(Library library, const WatcherDesc& desc) : library_(std::move(library)), desc_(desc) {}

  Reload wait(const Follower& follower, milliseconds timeout) {
    const SteadyClock::time_point end = SteadyClock::now() + std::min<milliseconds>(timeout, std::chrono::years(1));
    for (milliseconds pause{};;) {
      notice(pause);
      Reload reload = update(follower);
      const SteadyClock::time_point now = SteadyClock::now();
      if (reload || now >= end) return reload;
      pause = std::chrono::ceil<milliseconds>((unsettled_.empty() ? end : std::min(end, settles_)) - now);
    }
  }

  void watch(const std::vector<std::string>& paths) {
    own_ = {};
    for (const std::string& path : paths) own_.add(path);
    reads_watched_.reset();
  }

 private:
  std::vector<const FileVersions*> files() const {
    std::vector<const FileVersions*> all = library_.state().files();
    all.push_back(&own_);
    return all;
  }

  /// Whether there was anything new to watch. It may have changed between being read and now.
  bool watch_new_files() {
    if (std::exchange(reads_watched_, library_.state().reads) == library_.state().reads) return false;
    std::vector<std::string> paths;
    for (const FileVersions* versions : files()) paths.append_range(versions->paths());
    events_.watch(std::move(paths));
    return true;
  }

  bool is_due(SteadyClock::time_point now) const { return !unsettled_.empty() && now >= settles_; }

  void notice(milliseconds pause) {
    const bool stirred = watch_new_files() || events_.wait(pause);
    if (!stirred && !is_due(SteadyClock::now())) return;
    const SteadyClock::time_point now = SteadyClock::now();

    const std::vector<const FileVersions*> all = files();
    FileStamps changed;
    for (const FileVersions* versions : all) changed.merge(versions->changes());
    if (changed != unsettled_) {
      const bool doubtful = std::ranges::any_of(all, [&](auto* each) { return each->may_be_unfinished(changed); });
      settles_ = now + (doubtful ? desc_.patience : desc_.quiet - untouched_for(changed));
      unsettled_ = changed;
    }
    if (is_due(now)) {
      unsettled_.clear();
      watch(own_.paths());
      library_.state().forget(changed);
      for (const auto& [path, stamp] : changed) changed_in_[path] = library_.state().revision;
    }
  }

  Reload update(const Follower& follower) {
    const std::uint64_t seen = follower.revision();
    Reload reload = follower.refresh();
    if (follower.revision() != seen)
      for (const auto& [path, revision] : changed_in_)
        if (revision > seen) reload.files.push_back(path);
    reload.errors.append_range(events_.take_errors());
    return reload;
  }

  Library library_;
  WatcherDesc desc_;
  FileEvents events_;
  FileVersions own_;
  std::optional<std::uint64_t> reads_watched_;
  FileStamps unsettled_;
  SteadyClock::time_point settles_;
  std::map<std::string, std::uint64_t> changed_in_;  ///< The library's revision, so that each stack hears of it once.
};

Watcher::Watcher(Library library, const WatcherDesc& desc)
    : state_(std::make_unique<State>(std::move(library), desc)) {}
Watcher::~Watcher() = default;
Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;

Reload Watcher::wait_for(const Follower& follower, milliseconds timeout) { return state_->wait(follower, timeout); }

void Watcher::watch(const std::vector<std::string>& paths) { state_->watch(paths); }

}  // namespace lacquer
