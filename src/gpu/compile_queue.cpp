#include "gpu/compile_queue.h"

namespace lacquer::gpu {

void CompileQueue::push_front(const std::shared_ptr<Job>& job) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(jobs_, [&](const std::weak_ptr<Job>& queued) { return queued.expired() || queued.lock() == job; });
  jobs_.push_front(job);
  filled_.notify_one();
}

void CompileQueue::push_back(const std::shared_ptr<Job>& job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(job);
  filled_.notify_one();
}

void CompileQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (filled_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
    const std::shared_ptr<Job> job = jobs_.front().lock();
    jobs_.pop_front();
    if (!job || job->done()) continue;
    lock.unlock();
    job->run();
    job->done_ = true;
    job->done_.notify_all();
    lock.lock();
  }
}

}  // namespace lacquer::gpu
