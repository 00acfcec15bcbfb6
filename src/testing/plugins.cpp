#include "testing/plugins.h"

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>

#include "base/text.h"

namespace lacquer::testing {

std::string build_plugin(const std::filesystem::path& source, const std::filesystem::path& output,
                         std::string_view options, std::string_view language) {
  const std::string command =
      fmt::format("{} -shared -fPIC -Wall -Wextra -pedantic -Werror {} {} {} -o {}", shell_word(LACQUER_COMPILER),
                  language, options, shell_word(source.string()), shell_word(output.string()));
  // NOLINTNEXTLINE(bugprone-command-processor): the options are the test's own.
  if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
  return output.string();
}

}  // namespace lacquer::testing
