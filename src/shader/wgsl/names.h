#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace lacquer::wgsl {

/// Hands out names that WGSL allows and that are not in use.
class Names {
 public:
  /// `wanted` if possible, and otherwise something like it.
  std::string claim(std::string_view wanted);
  /// The same, but free to hide a built-in function, as a member or an entry point is.
  std::string claim_any(std::string_view wanted);

  void release(const std::string& name) { claimed_.erase(name); }
  /// Lets numbered names start from 1 again.
  void restart_numbers() { last_number_ = Numbers(); }

 private:
  using Numbers = std::unordered_map<std::string, std::size_t>;

  std::string claim(std::string_view wanted, bool (*is_refused)(std::string_view));

  std::unordered_set<std::string> claimed_;
  Numbers last_number_;
};

}  // namespace lacquer::wgsl
