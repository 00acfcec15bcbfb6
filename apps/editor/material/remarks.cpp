#include "editor/material/remarks.h"

#include <algorithm>
#include <map>
#include <vector>

namespace lacquer::editor::nodes {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::size_t line_start(std::string_view text, std::size_t at) { return at == 0 ? 0 : text.rfind('\n', at - 1) + 1; }

/// Where the values and the comments of a JSON text are.
class Outline {
 public:
  struct Item {
    std::size_t start = 0;  ///< Of its key, if it has one.
    std::size_t parent = none;
    std::string name;  ///< Its key; or in an array, what tells it from the others.
  };
  struct Remark {
    std::size_t start = 0;
    std::string_view text;
  };

  explicit Outline(std::string_view text) : text_(text) {
    std::vector<Open> open;
    std::size_t keyed = none;  // The item whose key has been read, but not its value.
    for (std::string_view token = next(); !token.empty(); token = next()) {
      if (token == "}" || token == "]") {
        if (!open.empty()) open.pop_back();
        continue;
      }
      const bool has_key = keyed != none;
      const std::size_t item = has_key ? keyed : add_item(token, open.empty() ? nullptr : &open.back());
      keyed = !has_key && !open.empty() && open.back().is_object ? item : none;
      if (token == "{" || token == "[") open.push_back({item, token == "{"});
      if (has_key && open.size() > 1) identify(items[item], token);
    }
  }

  std::string path_of(std::size_t item) const {
    std::string path;
    for (; item != none; item = items[item].parent) path += items[item].name + '\n';
    return path;
  }

  std::vector<Item> items;  ///< In the text's order.
  std::vector<Remark> remarks;

 private:
  struct Open {
    std::size_t item = 0;
    bool is_object = false;
    int count = 0;
  };

  std::size_t add_item(std::string_view token, Open* parent) {
    Item& item = items.emplace_back(token.data() - text_.data(), parent ? parent->item : none);
    if (parent) item.name = parent->is_object ? std::string(token) : '#' + std::to_string(parent->count++);
    return items.size() - 1;
  }

  /// A node or a box is known by its id, and a wire by where it ends, wherever they are in their lists.
  void identify(const Item& member, std::string_view value) {
    std::string& name = items[member.parent].name;
    const bool is_first = member.name == R"("id")" || member.name == R"("to_node")";
    if (name.starts_with('"') || (!is_first && member.name != R"("to_pin")")) return;
    if (name.starts_with('#')) name.clear();
    name.insert(is_first ? 0 : name.size(), "=" + std::string(value));
  }

  std::size_t end_of_token() const {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("//")) return text_.find_first_of("\r\n", at_);
    if (rest.starts_with("/*")) return std::min(text_.find("*/", at_ + 2), text_.size()) + 2;
    if (std::string_view("{}[]").contains(rest[0])) return at_ + 1;
    if (rest[0] != '"') return text_.find_first_of(" \t\r\n,]}/", at_ + 1);
    std::size_t end = at_ + 1;
    while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
    return end + 1;
  }

  /// Empty at the end.
  std::string_view next() {
    while ((at_ = text_.find_first_not_of(" \t\r\n,:", at_)) != none) {
      const std::size_t start = at_;
      at_ = std::min(end_of_token(), text_.size());
      const std::string_view token = text_.substr(start, at_ - start);
      if (!token.starts_with('/')) return token;
      remarks.push_back({start, token});
    }
    return {};
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::string with_remarks_of(std::string_view old, std::string fresh) {
  if (!old.contains("//") && !old.contains("/*")) return fresh;
  const Outline before(old), after(fresh);
  std::map<std::string, std::size_t> starts;
  for (std::size_t i = 0; i < after.items.size(); ++i) starts.try_emplace(after.path_of(i), after.items[i].start);

  std::map<std::size_t, std::string> insertions;
  for (const Outline::Remark& remark : before.remarks) {
    // It is about the first thing on its line, or else the next.
    const auto subject =
        std::ranges::lower_bound(before.items, line_start(old, remark.start), {}, &Outline::Item::start);
    if (subject == before.items.end()) {
      (insertions[fresh.size()] += remark.text) += '\n';
      continue;
    }
    std::size_t item = subject - before.items.begin();
    bool trails = subject->start < remark.start;
    for (; item != 0 && !starts.contains(before.path_of(item)); item = before.items[item].parent) trails = false;
    const std::size_t line = line_start(fresh, item == 0 ? 0 : starts.at(before.path_of(item)));
    const std::size_t line_end = std::min(fresh.find('\n', line), fresh.size());
    if (trails && !insertions.contains(line_end))
      (insertions[line_end] = " ") += remark.text;
    else
      (insertions[line].append(fresh.find_first_not_of(' ', line) - line, ' ') += remark.text) += '\n';
  }

  std::string merged;
  std::size_t copied = 0;
  for (const auto& [at, text] : insertions) {
    merged.append(fresh, copied, at - copied) += text;
    copied = at;
  }
  return merged.append(fresh, copied);
}

}  // namespace lacquer::editor::nodes
