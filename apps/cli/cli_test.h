#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer::testing {

/// Runs the built command line in a folder of its own, with no variables set.
class Cli : public ::testing::Test {
 protected:
  struct Run {
    int status;  ///< Above 127 for a signal.
    std::string out;
    std::string err;
  };

  /// `arguments` is shell text.
  Run run(const std::string& arguments) const {
    const std::string command =
        fmt::format("cd '{}' && env -i '{}' {} >'{}' 2>'{}'", folder_.path().string(), LACQUER_CLI, arguments,
                    (streams_ / "out").string(), (streams_ / "err").string());
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the tests write the text.
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128, contents_of(streams_ / "out"),
            contents_of(streams_ / "err")};
  }

  /// Gives standard output.
  std::string succeed(const std::string& arguments) const {
    const Run result = run(arguments);
    EXPECT_EQ(result.status, 0) << arguments;
    EXPECT_EQ(result.err, "") << arguments;
    return result.out;
  }

  void expect_failure(const std::string& arguments, std::string_view message, int status = 1) const {
    const Run result = run(arguments);
    EXPECT_EQ(result.status, status) << arguments;
    EXPECT_TRUE(result.err.contains(message))
        << arguments << "\nshould say: " << message << "\nbut says: " << result.err;
  }

  TemporaryFolder folder_;

 private:
  TemporaryFolder streams_;
};

}  // namespace lacquer::testing
