#pragma once

// The parts of `apply`, for `--watch` to run again.

#include "painter.h"

namespace lacquer::cli {

struct Job {
  std::filesystem::path input;
  std::filesystem::path output;

  bool is_still() const {
    return media::file_kind(input) != media::FileKind::video && media::file_kind(output) != media::FileKind::video;
  }
};

/// The input. For a folder, also the folders, images and videos under it, but for hidden ones and the output itself.
std::vector<std::filesystem::path> sources_of(const ApplyArgs& args);
std::vector<Job> jobs_of(const ApplyArgs& args);
/// `jobs` are some of `jobs_of(args)`, and at least one.
Outcome run_jobs(const ApplyArgs& args, const std::vector<Job>& jobs, Painter& painter);

}  // namespace lacquer::cli
