// `apply --watch`.

#include <lacquer/watcher.h>

#include <algorithm>

#include "apply.h"
#include "base/failure.h"
#include "base/file_versions.h"
#include "progress.h"

namespace lacquer::cli {
namespace fs = std::filesystem;
namespace {

/// How soon Ctrl-C is noticed.
constexpr std::chrono::milliseconds turn{50};

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

class WatchLoop {
 public:
  explicit WatchLoop(const ApplyArgs& args)
      : args_(args), stack_(make_library(args.stack)), watcher_(stack_.library()), painter_(args, stack_) {}

  void run() {
    const Progress signals("");
    catch_up();
    while (!signals.interrupted()) {
      const Reload reload = watcher_.wait(stack_, turn);
      if (has_stack_ || reload.files.empty()) std::ranges::for_each(reload.errors, report);
      // An effect may read the output as an image.
      if (std::ranges::all_of(reload.files, [&](const std::string& file) { return is_output(file); })) continue;
      if (reload.changed) done_.clear();
      catch_up();
    }
  }

 private:
  bool is_output(const fs::path& file) const {
    return std::ranges::any_of(jobs_, [&](const Job& job) { return same_file(file, job.output); });
  }

  void catch_up() {
    const Result<> result = capture([&] {
      const std::vector<fs::path> sources = sources_of(args_);
      watcher_.watch({sources.begin(), sources.end()});
      if (!has_stack_) stack_ = make_stack(args_.stack, stack_.library());
      has_stack_ = true;
      run_stale_jobs();
    });
    if (!result) report(result.error());
    if (!has_stack_) stack_.refresh();  // What it would tell has just been reported.
  }

  void run_stale_jobs() {
    jobs_ = jobs_of(args_);
    std::vector<Job> stale;
    for (const Job& job : jobs_) {
      const FileStamp now = stamp_of(job.input.string());
      if (std::exchange(done_[job.input], now) != now) stale.push_back(job);
    }
    if (stale.empty() || run_jobs(args_, stale, painter_) == Outcome::failure) return;
    fmt::println("wrote {}", stale.size() == 1 ? stale[0].output.string() : fmt::format("{} files", stale.size()));
    std::fflush(stdout);
  }

  const ApplyArgs& args_;
  Stack stack_;
  bool has_stack_ = false;
  Watcher watcher_;
  Painter painter_;
  std::vector<Job> jobs_;
  std::map<fs::path, std::optional<FileStamp>> done_;  ///< The inputs that this version of the stack has had.
};

}  // namespace

void watch(const ApplyArgs& args) {
  if (same_file(args.input, args.output))
    fail_in(Code::io, args.output, "each result would replace the input of the next", "choose another output");
  WatchLoop(args).run();
}

}  // namespace lacquer::cli
