#include "editor/document.h"

#include <fmt/format.h>
#include <lacquer/files.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_bytes = std::size_t{32} << 20;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::unexpected<Diagnostic> refusal(const fs::path& path, std::string message, std::string hint = {}) {
  return std::unexpected(Diagnostic{Code::io, std::move(message), std::move(hint), path.string()});
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return text | std::views::split(from) | std::views::join_with(to) | std::ranges::to<std::string>();
}

std::pair<fs::file_time_type, std::uintmax_t> stamp_of(const fs::path& path) {
  std::error_code ignored;
  return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

/// A journal's file holds the path, the text as last saved and the text now, with a zero byte between them.
std::vector<std::string> read_journal(const fs::path& file) {
  const std::string bytes = load_file(file, 3 * max_bytes).value_or("");
  auto parts = bytes | std::views::split('\0') | std::ranges::to<std::vector<std::string>>();
  return parts.size() == 3 ? parts : std::vector<std::string>();
}

}  // namespace

Document::Document(const fs::path& path, fs::path journal) : journal_(std::move(journal)) {
  std::error_code ignored;
  path_ = fs::absolute(path, ignored).lexically_normal();
}

Result<Document> Document::open(const fs::path& path, fs::path journal) {
  Document document(path, std::move(journal));
  document.stamp_ = stamp_of(document.path_);
  Result<std::string> bytes = load_file(path, max_bytes);
  if (bytes && bytes->contains('\0')) return refusal(path, "this is not a UTF-8 text file");
  if (bytes) document.on_disk_ = document.saved_ = document.text_ = document.decode(*bytes);
  if (!document.recover() && !bytes) return std::unexpected(bytes.error());
  document.untitled_ = !document.on_disk_;
  return document;
}

Document Document::untitled(const fs::path& path, std::string text, fs::path journal) {
  Document document(path, std::move(journal));
  // Under a name that hides neither a file nor other unsaved work.
  const std::string name = document.path_.filename().string();
  std::error_code ignored;
  for (int number = 2; fs::exists(document.path_, ignored) || fs::exists(document.journal_file(), ignored); ++number)
    document.path_.replace_filename(
        std::string(name).insert(std::min(name.find('.'), name.size()), fmt::format("_{}", number)));
  document.untitled_ = true;
  document.saved_ = document.text_ = std::move(text);
  return document;
}

std::string Document::decode(std::string bytes) {
  has_mark_ = bytes.starts_with(byte_order_mark);
  if (has_mark_) bytes.erase(0, byte_order_mark.size());
  std::string plain = replaced(bytes, "\r\n", "\n");
  has_crlf_ = plain != bytes && replaced(plain, "\n", "\r\n") == bytes;  // Mixed endings are left as they are.
  return has_crlf_ ? plain : bytes;
}

void Document::replace(std::size_t at, const std::string& before, const std::string& after) {
  text_.replace(at, before.size(), after);
  last_change_ = at + after.size();
  ++revision_;
}

void Document::edit(std::string text, std::string label, std::uint64_t gesture) {
  if (text == text_) return;
  if (gesture != 0 && done_ > 0 && done_ == steps_.size() && steps_.back().gesture == gesture) undo();
  steps_.resize(done_);
  if (text == text_) return;

  const std::size_t same = std::ranges::mismatch(text_, text).in1 - text_.begin();
  std::string_view before = std::string_view(text_).substr(same), after = std::string_view(text).substr(same);
  const std::size_t same_end =
      std::ranges::mismatch(before | std::views::reverse, after | std::views::reverse).in1 - before.rbegin();
  before.remove_suffix(same_end);
  after.remove_suffix(same_end);
  steps_.push_back({same, std::string(before), std::string(after), std::move(label), gesture});
  redo();
}

void Document::undo() {
  if (done_ == 0) return;
  const Step& step = steps_[--done_];
  replace(step.at, step.after, step.before);
}

void Document::redo() {
  if (done_ == steps_.size()) return;
  const Step& step = steps_[done_++];
  replace(step.at, step.before, step.after);
}

Result<> Document::save() {
  stamp_ = {};
  check_disk();
  if (conflict_) return refusal(path_, "the file has changed on disk", "choose which version to keep");
  return save_as(path_);
}

Result<> Document::save_as(const fs::path& path) {
  const std::string bytes =
      std::string(has_mark_ ? byte_order_mark : "") + (has_crlf_ ? replaced(text_, "\n", "\r\n") : text_);
  if (const Result<> written = save_file(path, bytes); !written) return written;
  erase_journal();
  if (const fs::path absolute = Document(path, {}).path_; absolute != path_) {
    path_ = absolute;
    ++revision_;
  }
  on_disk_ = saved_ = text_;
  stamp_ = stamp_of(path_);
  untitled_ = recovered_ = conflict_ = false;
  if (done_ > 0) steps_[done_ - 1].gesture = 0;  // So that Undo can come back to what was saved.
  return {};
}

bool Document::check_disk() {
  if (untitled_ || std::exchange(stamp_, stamp_of(path_)) == stamp_) return false;
  Result<std::string> bytes = load_file(path_, max_bytes);
  const auto found = bytes && !bytes->contains('\0') ? std::optional(decode(*std::move(bytes))) : std::nullopt;
  if (found == on_disk_) return false;

  const bool has_work = text_ != saved_ && text_ != found;
  on_disk_ = found;
  conflict_ = found && has_work && found != saved_;
  if (found && !has_work) take_theirs();
  return true;
}

void Document::keep_mine() {
  saved_ = on_disk_.value_or(saved_);
  conflict_ = false;
  journaled_.reset();
}

void Document::take_theirs() {
  keep_mine();
  edit(saved_, "Change on disk");
}

fs::path Document::journal_file() const {
  return journal_.empty() ? "" : journal_ / fmt::format("{:016x}", std::hash<std::string>()(path_.string()));
}

bool Document::recover() {
  std::vector<std::string> kept = read_journal(journal_file());
  if (kept.empty() || kept[0] != path_.string() || kept[2] == on_disk_) return false;
  edit(std::move(kept[2]), "Recovery");
  conflict_ = on_disk_ && kept[1] != on_disk_;
  saved_ = std::move(kept[1]);
  return recovered_ = true;
}

Result<> Document::write_journal() {
  const std::pair now{revision_, dirty()};
  if (journal_.empty() || std::exchange(journaled_, now) == now) return {};
  if (!now.second) {
    erase_journal();
    return {};
  }
  std::error_code ignored;
  fs::create_directories(journal_, ignored);
  return save_file(journal_file(), path_.string() + '\0' + saved_ + '\0' + text_);
}

void Document::erase_journal() {
  std::error_code ignored;
  fs::remove(journal_file(), ignored);
}

std::vector<fs::path> Document::journaled(const fs::path& journal) {
  std::vector<fs::path> paths;
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(journal, ignored))
    if (const auto kept = read_journal(file); !kept.empty()) paths.emplace_back(kept[0]);
  std::ranges::sort(paths);
  return paths;
}

}  // namespace lacquer::editor
