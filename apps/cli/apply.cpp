#include "apply.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "base/failure.h"
#include "base/files.h"
#include "progress.h"

namespace lacquer::cli {
namespace fs = std::filesystem;
namespace {

using media::FileKind;

void warn(const fs::path& file, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) fmt::println(stderr, "{}: warning: {}", file.string(), warning);
}

[[noreturn]] void fail_interrupted() { fail(Code::io, {}, "interrupted"); }

class Applier {
 public:
  Applier(const ApplyArgs& args, Painter& painter)
      : args_(args), options_{.quality = args.quality}, painter_(painter) {}

  void run(const Job& job) {
    unwrap(media::output_format(job.output));
    (void)PendingFile(job.output);  // Refuses an output that cannot be written, before the work.
    if (job.is_still() && !args_.frames) return unwrap(paint_still(job, unwrap(media::read_image(job.input))).get());
    Progress progress("frames");
    run_video(job, progress, true);
  }

  /// The files before and after the one on the GPU are decoded and encoded meanwhile.
  Outcome run(const std::vector<Job>& jobs) {
    Progress progress("files");
    std::size_t failed = 0;
    const auto settle = [&](const Result<>& result) {
      if (result) return;
      progress.clear();
      report(result.error());
      ++failed;
    };
    const std::size_t ahead = std::clamp(std::thread::hardware_concurrency() / 2, 1u, 4u);
    std::deque<std::future<Result<media::ImageFile>>> reading;
    std::deque<std::future<Result<>>> writing;
    for (std::size_t i = 0; i < jobs.size() && !progress.interrupted(); ++i) {
      progress.show(i, jobs.size());
      for (std::size_t next = i + reading.size(); next < std::min(i + ahead + 1, jobs.size()); ++next)
        reading.push_back(jobs[next].is_still() ? std::async(std::launch::async, media::read_image, jobs[next].input,
                                                             media::ReadOptions{})
                                                : std::future<Result<media::ImageFile>>());
      settle(capture([&] {
        std::error_code reported_by_the_write;
        fs::create_directories(jobs[i].output.parent_path(), reported_by_the_write);
        if (jobs[i].is_still())
          writing.push_back(paint_still(jobs[i], unwrap(reading.front().get())));
        else
          run_video(jobs[i], progress, false);
      }));
      reading.pop_front();
      for (; writing.size() > ahead; writing.pop_front()) settle(writing.front().get());
    }
    for (auto& write : writing) settle(write.get());
    if (progress.interrupted()) fail_interrupted();
    progress.clear();
    if (failed > 0) fmt::println(stderr, "lacquer: {} of {} files failed; the others are done", failed, jobs.size());
    return failed > 0 ? Outcome::failure : Outcome::success;
  }

 private:
  /// Gives the write, which is under way.
  std::future<Result<>> paint_still(const Job& job, media::ImageFile source) {
    warn(job.input, source.warnings);
    const media::OutputFormat format = unwrap(media::output_format(job.output, source.description));
    Image result{.format = format.format, .encoding = format.encoding};
    painter_.begin(source.description, format);
    if (Result<> painted = painter_.paint(source.image, result, 0); !painted) {
      if (painted.error().file.empty()) painted.error().file = job.input.string();
      unwrap(std::move(painted));
    }
    return std::async(std::launch::async, media::write_image, job.output, std::move(result),
                      std::move(source.description), options_);
  }

  void run_video(const Job& job, Progress& progress, bool shows_frames) {
    media::VideoJob video{.source = job.input,
                          .output = job.output,
                          .frames = args_.frames.value_or(media::FrameRange{}),
                          .warm_up = painter_.has_history(),
                          .options = options_};
    std::optional<media::ImageFile> still;
    if (media::file_kind(job.input) != FileKind::video) {
      still = unwrap(media::read_image(job.input));
      warn(job.input, still->warnings);
      video.source =
          media::VideoInfo{.size = still->image.size,
                           .frame_rate = args_.frame_rate,
                           .frame_count = std::max<std::size_t>(1, std::lround(args_.duration * args_.frame_rate)),
                           .description = still->description};
    }
    const media::Description description =
        still ? still->description : unwrap(media::probe_video(job.input)).description;
    painter_.begin(description, unwrap(media::output_format(job.output, description)));

    const auto paint = [&](const media::FrameInfo& frame, const Image& in, Image& out) -> Result<media::Flow> {
      if (progress.interrupted()) return media::Flow::cancel;
      if (shows_frames) progress.show(frame.done, frame.total);
      return painter_.paint(still ? still->image : in, out, frame.time).transform([] { return media::Flow::proceed; });
    };
    const media::VideoReport done = unwrap(media::process_video(video, paint));
    if (done.cancelled) fail_interrupted();
    progress.clear();
    warn(job.input, done.warnings);
  }

  const ApplyArgs& args_;
  media::WriteOptions options_;
  Painter& painter_;
};

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

/// Each image and video to its own place.
std::vector<Job> jobs_in_folder(const ApplyArgs& args) {
  const fs::path from = args.input, to = args.output;
  std::error_code error;
  if (fs::equivalent(from, to, error))
    fail_in(Code::io, args.output, "the results would replace the originals", "choose another folder");
  if (fs::exists(to, error) && !fs::is_directory(to, error))
    fail_in(Code::io, args.output, "a folder's results need a folder, and this is a file");

  std::vector<Job> jobs;
  for (const fs::path& path : sources_of(args)) {
    if (is_folder(path)) continue;
    Job& job = jobs.emplace_back(path, to / path.lexically_relative(from));
    if (!args.format.empty() && job.is_still()) job.output.replace_extension(args.format);
  }
  if (jobs.empty()) fail_in(Code::io, args.input, "the folder holds no images and no videos");
  std::ranges::sort(jobs, {}, &Job::input);

  std::set<fs::path> inputs, outputs;
  for (const Job& job : jobs) inputs.insert(fs::weakly_canonical(job.input, error));
  for (const Job& job : jobs) {
    if (!outputs.insert(job.output).second)
      fail_in(Code::io, job.output.string(), "two files would be written here", "leave out --format, or rename one");
    if (inputs.contains(fs::weakly_canonical(job.output, error)))
      fail_in(Code::io, job.output.string(), "a result would replace this original", "choose another folder");
  }
  return jobs;
}

}  // namespace

std::vector<fs::path> sources_of(const ApplyArgs& args) {
  std::vector<fs::path> sources{args.input};
  if (!is_folder(args.input)) return sources;
  std::error_code error, ignored;
  for (fs::recursive_directory_iterator at(args.input, error), end; !error && at != end; at.increment(error)) {
    const fs::path& path = at->path();
    if (path.filename().string().starts_with('.') || fs::equivalent(path, args.output, ignored))
      at.disable_recursion_pending();
    else if (at->is_directory(ignored) || media::file_kind(path) != FileKind::other)
      sources.push_back(path);
  }
  if (error) fail_in(Code::io, sources.back().string(), fmt::format("cannot read the folder: {}", error.message()));
  return sources;
}

std::vector<Job> jobs_of(const ApplyArgs& args) {
  if (is_folder(args.input)) return jobs_in_folder(args);
  if (!args.format.empty())
    fail(Code::bad_value, {}, "--format is for folders", "a file's format comes from the extension of -o");
  return {{args.input, args.output}};
}

Outcome run_jobs(const ApplyArgs& args, const std::vector<Job>& jobs, Painter& painter) {
  Applier applier(args, painter);
  if (is_folder(args.input)) return applier.run(jobs);
  applier.run(jobs.front());
  return Outcome::success;
}

Outcome apply(const ApplyArgs& args) {
  Stack stack;
  Painter painter(args, stack);
  stack = make_stack(args.stack);
  return run_jobs(args, jobs_of(args), painter);
}

}  // namespace lacquer::cli
