#pragma once

#include <array>
#include <condition_variable>
#include <mutex>

namespace lacquer::media {

/// Hands a few reused objects from one thread to another, in order.
template <class T>
class Ring {
 public:
  /// Waits for an object to fill. Null once the ring is closed.
  T* begin_write() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || written_ - read_ < slots_.size(); });
    return closed_ ? nullptr : &slots_[written_ % slots_.size()];
  }
  void end_write() {
    update([&] { ++written_; });
  }

  /// Waits for a filled object. Null once the ring is closed and empty.
  T* begin_read() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || read_ < written_; });
    return read_ < written_ ? &slots_[read_ % slots_.size()] : nullptr;
  }
  void end_read() {
    update([&] { ++read_; });
  }

  void close() {
    update([&] { closed_ = true; });
  }

 private:
  void update(auto change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  std::array<T, 3> slots_;  ///< One for each thread, and one to take up the jitter.
  std::size_t written_ = 0;
  std::size_t read_ = 0;
  bool closed_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
};

/// Closes a ring however its scope ends, so that the thread at the other end never waits in vain.
template <class T>
class CloseOnExit {
 public:
  explicit CloseOnExit(Ring<T>& ring) : ring_(ring) {}
  ~CloseOnExit() { ring_.close(); }
  CloseOnExit(const CloseOnExit&) = delete;
  CloseOnExit& operator=(const CloseOnExit&) = delete;

 private:
  Ring<T>& ring_;
};

}  // namespace lacquer::media
