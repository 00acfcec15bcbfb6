#include "effects/text_files.h"

#include "base/failure.h"
#include "base/text.h"
#include "effects/library_state.h"

namespace lacquer {

SourceRef cached_text(const Library& library, const std::string& path, std::size_t max_bytes) {
  return library.state().cached(Library::State::Kind::text, path,
                                [&](FileVersions& files) { return files.read_source(path, max_bytes); });
}

void forget_text(const Library& library, const std::string& path) {
  Library::State& state = library.state();
  state.revision += state.assets.erase({Library::State::Kind::text, path});
}

void check_not_emptied(const Source& source, std::string_view bare) {
  if (trim(source.text).empty())
    fail_in(Code::syntax, source.name, "the file is empty", fmt::format("{} needs a line such as `version = 1`", bare));
}

}  // namespace lacquer
