#include "base/file_events.h"

#include <fmt/format.h>
#include <uv.h>

#include <filesystem>
#include <set>
#include <utility>

namespace lacquer {
namespace fs = std::filesystem;
namespace {

/// Adds the path and the folders above it, and the same for the target of each link among them.
void add_route(const fs::path& path, std::set<fs::path>& places) {
  std::error_code error;
  for (fs::path at = fs::absolute(path, error); !at.empty() && places.insert(at).second; at = at.parent_path())
    if (fs::is_symlink(at, error))
      add_route(fs::canonical(at.parent_path(), error) / fs::read_symlink(at, error), places);
}

/// libuv frees a handle on the loop's next turn.
struct Close {
  template <class T>
  void operator()(T* handle) const {
    uv_close(reinterpret_cast<uv_handle_t*>(handle), [](uv_handle_t* closed) { delete reinterpret_cast<T*>(closed); });
  }
};
template <class T>
using Handle = std::unique_ptr<T, Close>;

}  // namespace

class FileEvents::Loop {
 public:
  Loop() {
    if (const int status = uv_loop_init(&loop_); status < 0)
      note(status);
    else
      timer_ = open(uv_timer_init);
  }

  ~Loop() {
    if (!timer_) return;
    timer_.reset();
    watches_.clear();
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  void watch(std::vector<std::string> paths) {
    paths_ = std::move(paths);
    if (timer_) start_watches();
  }

  bool wait(std::chrono::milliseconds timeout) {
    if (!timer_) {
      uv_sleep(timeout.count());
      return false;
    }
    if (timeout.count() > 0) {
      uv_update_time(&loop_);
      uv_timer_start(timer_.get(), [](uv_timer_t*) {}, timeout.count(), 0);
    }
    uv_run(&loop_, timeout.count() > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    const int events = std::exchange(events_, 0);
    if (events & UV_RENAME) start_watches();  // A path may lead somewhere else now.
    return events != 0;
  }

  std::vector<Diagnostic> errors;

 private:
  template <class T>
  Handle<T> open(int (*initialize)(uv_loop_t*, T*)) {
    Handle<T> handle(new T{});
    initialize(&loop_, handle.get());
    handle->data = this;
    return handle;
  }

  /// The new ones start before the old ones stop, so that nothing falls between them.
  void start_watches() {
    std::set<fs::path> places;
    for (const std::string& path : paths_) add_route(path, places);
    const auto on_event = [](uv_fs_event_t* handle, const char*, int events, int) {
      static_cast<Loop*>(handle->data)->events_ |= events;
    };
    std::vector<Handle<uv_fs_event_t>> started;
    for (const fs::path& place : places) {  // A folder comes before what it holds, and sees that appear.
      started.push_back(open(uv_fs_event_init));
      const int status = uv_fs_event_start(started.back().get(), on_event, place.string().c_str(), 0);
      if (status == UV_ENOSPC || status == UV_EMFILE || status == UV_ENFILE || status == UV_ENOMEM) note(status);
    }
    watches_ = std::move(started);
  }

  void note(int status) {
    if (!noted_.insert(status).second) return;
    errors.push_back({.code = Code::io,
                      .message = fmt::format("cannot watch files: {}", uv_strerror(status)),
                      .hint = "on Linux, raise fs.inotify.max_user_watches or fs.inotify.max_user_instances"});
  }

  uv_loop_t loop_{};
  Handle<uv_timer_t> timer_;  ///< Null if there is no loop.
  std::vector<Handle<uv_fs_event_t>> watches_;
  std::vector<std::string> paths_;
  int events_ = 0;
  std::set<int> noted_;
};

FileEvents::FileEvents() : loop_(std::make_unique<Loop>()) {}
FileEvents::~FileEvents() = default;

void FileEvents::watch(std::vector<std::string> paths) { loop_->watch(std::move(paths)); }

bool FileEvents::wait(std::chrono::milliseconds timeout) { return loop_->wait(timeout); }

std::vector<Diagnostic> FileEvents::take_errors() { return std::exchange(loop_->errors, {}); }

}  // namespace lacquer
