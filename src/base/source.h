#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace lacquer {

/// Text that someone wrote, kept so that errors can quote it.
struct Source {
  std::string name;      ///< As errors show it. For a file on disk, its path.
  std::string text;      ///< UTF-8 with no byte-order mark. Line endings are as they were saved.
  bool on_disk = false;  ///< Whether paths in the text can be taken relative to `name`.
};
using SourceRef = std::shared_ptr<const Source>;

/// A range of bytes in a source. The default is "nowhere".
struct Location {
  SourceRef source;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::string_view text() const { return source ? std::string_view(source->text).substr(offset, length) : ""; }
  /// The place of `part`, which is a view into the same source.
  Location of(std::string_view part) const;
};

/// Shaders, looks and the like may be this large.
inline constexpr std::size_t max_source_bytes = std::size_t{1} << 20;

/// Drops a byte-order mark. Fails for text that is too long or is UTF-16.
SourceRef make_source(std::string name, std::string text, bool on_disk = false,
                      std::size_t max_bytes = max_source_bytes);
SourceRef read_source(const std::string& path, std::size_t max_bytes = max_source_bytes);
/// One of embedded_files(), which must exist.
SourceRef embedded_source(std::string_view name);

bool is_embedded(const Location& where);
/// Whether they start at the same byte of sources of the same name.
bool same_place(const Location& a, const Location& b);

/// The place at a line and a column (in code points), both counted from 1.
Location locate(const SourceRef& source, int line, int column);

}  // namespace lacquer
