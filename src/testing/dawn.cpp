#include "testing/dawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "testing/files.h"

namespace lacquer::testing {
namespace {

/// Whether it starts and succeeds.
bool run_node(std::vector<std::string> args) {
  args.insert(args.begin(), "node");
  std::vector<char*> argv(args.size() + 1);
  for (std::size_t i = 0; i < args.size(); ++i) argv[i] = args[i].data();
  // Dawn prints its warnings, and errors come back in a file.
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = 0;
  const int error = posix_spawnp(&child, "node", &quiet, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&quiet);
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

bool has_dawn() {
  static const bool found = std::filesystem::exists(project_path("node_modules/webgpu")) && run_node({"--eval", "0"});
  return found;
}

std::vector<std::string> dawn_errors(std::span<const std::string> shaders) {
  const TemporaryFolder folder;
  std::string batch;
  for (const std::string& shader : shaders) batch += shader + '\0';
  if (!run_node({project_path("tools/dawn_validate.js"), folder.write("shaders", batch), folder / "errors"}))
    throw std::runtime_error("tools/dawn_validate.js failed");
  const std::string verdicts = contents_of(folder / "errors");
  const std::vector<std::string_view> errors = split(verdicts, '\0');
  if (errors.size() != shaders.size() + 1) throw std::runtime_error("Dawn did not give one verdict for each shader");
  return {errors.begin(), errors.end() - 1};
}

::testing::AssertionResult dawn_accepts(std::span<const std::string> shaders) {
  const std::vector<std::string> errors = dawn_errors(shaders);
  std::string report;
  for (std::size_t i = 0; i < errors.size(); ++i)
    if (!errors[i].empty()) report += "\nshader " + std::to_string(i) + ": " + errors[i];
  return report.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << "Dawn refuses" << report;
}

}  // namespace lacquer::testing
