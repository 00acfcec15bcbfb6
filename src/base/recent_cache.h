#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace lacquer {

/// A map that forgets what has not been asked for lately. References stay good until it does.
template <class Key, class Value>
class RecentCache {
 public:
  /// The value for `key`, which `make()` gives if there is none.
  template <class Make>
  Value& get(const Key& key, const Make& make) {
    auto found = entries_.find(key);
    if (found == entries_.end()) found = entries_.emplace(key, Entry{make()}).first;
    found->second.last_used = now_;
    return found->second.value;
  }

  /// Null if there is none.
  Value* find(const Key& key) {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : &found->second.value;
  }

  /// Moves time on by one, and forgets what has been idle for longer than `max_idle`.
  void tick(std::uint64_t max_idle) {
    ++now_;
    std::erase_if(entries_, [&](const auto& entry) { return now_ - entry.second.last_used > max_idle; });
  }

  /// Moves time on by one, and forgets all but the `count` latest.
  void keep_latest(std::size_t count) {
    ++now_;
    while (entries_.size() > count)
      entries_.erase(std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.last_used; }));
  }

  template <class Visit>
  void for_each(this auto& self, const Visit& visit) {
    for (auto& [key, entry] : self.entries_) visit(entry.value);
  }

  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    Value value;
    std::uint64_t last_used = 0;
  };

  std::map<Key, Entry> entries_;
  std::uint64_t now_ = 0;
};

}  // namespace lacquer
