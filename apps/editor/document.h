#pragma once

#include <lacquer/diagnostic.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace lacquer::editor {

/// The text of a file that is being edited. Every editor works by changing such a text, so that undo, saving and
/// recovery are written once, and whatever an editor does not understand stays as it was.
///
/// The text has no byte-order mark, and LF for CRLF; both come back when it is saved.
class Document {
 public:
  /// Unsaved work of an earlier run, kept in the folder `journal`, comes back as one edit.
  static Result<Document> open(const std::filesystem::path& path, std::filesystem::path journal = {});
  /// One that has no file yet. `path` is where it would go.
  static Document untitled(const std::filesystem::path& path, std::string text, std::filesystem::path journal = {});

  /// Absolute.
  const std::filesystem::path& path() const { return path_; }
  bool is_untitled() const { return untitled_; }
  const std::string& text() const { return text_; }
  /// Goes up whenever the text or the path changes.
  std::uint64_t revision() const { return revision_; }
  bool dirty() const { return text_ != saved_ || (!untitled_ && !on_disk_); }
  bool recovered() const { return recovered_; }

  /// `label` says what Undo would undo. Edits in a row with one `gesture` other than 0 are undone together.
  void edit(std::string text, std::string label, std::uint64_t gesture = 0);
  /// Empty if there is nothing to undo or redo.
  std::string undo_label() const { return done_ > 0 ? steps_[done_ - 1].label : ""; }
  std::string redo_label() const { return done_ < steps_.size() ? steps_[done_].label : ""; }
  void undo();
  void redo();
  /// The byte of the text at which the last edit, undo or redo ended.
  std::size_t last_change() const { return last_change_; }

  /// Refuses while there is a conflict.
  Result<> save();
  Result<> save_as(const std::filesystem::path& path);

  /// Follows a change on disk, as an edit, unless there is unsaved work. Says whether there is anything new to show.
  bool check_disk();
  /// Whether the file changed on disk under unsaved work. Neither is lost until the user chooses.
  bool in_conflict() const { return conflict_; }
  void keep_mine();
  void take_theirs();

  /// Brings the journal up to date. It holds a document only while that is dirty.
  Result<> write_journal();
  /// For work that the user has chosen to lose.
  void erase_journal();
  /// The files that have unsaved work in a journal.
  static std::vector<std::filesystem::path> journaled(const std::filesystem::path& journal);

 private:
  /// Puts `after` in the place of `before`.
  struct Step {
    std::size_t at = 0;
    std::string before, after;
    std::string label;
    std::uint64_t gesture = 0;
  };

  Document(const std::filesystem::path& path, std::filesystem::path journal);
  void replace(std::size_t at, const std::string& before, const std::string& after);
  /// Notes the mark and the line endings of a file's bytes, and gives their text.
  std::string decode(std::string bytes);
  std::filesystem::path journal_file() const;
  bool recover();

  std::filesystem::path path_;
  std::filesystem::path journal_;
  std::string text_;
  std::string saved_;
  std::optional<std::string> on_disk_;  ///< As last seen. Nothing if there is no file.
  std::pair<std::filesystem::file_time_type, std::uintmax_t> stamp_;
  bool untitled_ = false, recovered_ = false, conflict_ = false;
  bool has_mark_ = false, has_crlf_ = false;
  std::vector<Step> steps_;
  std::size_t done_ = 0;
  std::size_t last_change_ = 0;
  std::uint64_t revision_ = 1;
  std::optional<std::pair<std::uint64_t, bool>> journaled_;  ///< The revision, and whether it was dirty.
};

}  // namespace lacquer::editor
