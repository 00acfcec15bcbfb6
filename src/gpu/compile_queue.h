#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace lacquer::gpu {

/// Runs compiles on a thread of its own, since wgpu-native has no asynchronous pipeline creation.
class CompileQueue {
 public:
  class Job {
   public:
    virtual ~Job() = default;
    bool done() const { return done_.load(); }
    void wait() const { done_.wait(false); }

   private:
    friend CompileQueue;
    virtual void run() noexcept = 0;

    std::atomic<bool> done_ = false;
  };

  CompileQueue() : worker_([this](const std::stop_token& stop) { work(stop); }) {}

  /// Puts the job before all others: the latest wish is the most likely to be what is on screen.
  /// A job may be queued again, and runs once. One that nobody holds any more when its turn comes is skipped.
  void push_front(const std::shared_ptr<Job>& job);
  void push_back(const std::shared_ptr<Job>& job);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::deque<std::weak_ptr<Job>> jobs_;
  std::jthread worker_;
};

}  // namespace lacquer::gpu
