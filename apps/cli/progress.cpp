#include "progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <indicators/progress_bar.hpp>

namespace lacquer::cli {
namespace {

volatile std::sig_atomic_t stop_asked = 0;

/// Gives the handler that there was.
auto on_signals(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  return std::signal(SIGTERM, handler);
}

}  // namespace

struct Progress::Bar {
  indicators::ProgressBar bar{indicators::option::BarWidth{30}, indicators::option::ShowElapsedTime{true},
                              indicators::option::ShowRemainingTime{true}, indicators::option::Stream{std::cerr}};
};

Progress::Progress(std::string unit)
    : bar_(isatty(STDERR_FILENO) ? std::make_unique<Bar>() : nullptr),
      unit_(std::move(unit)),
      earlier_handler_(on_signals([](int) { stop_asked = 1; })) {}

Progress::~Progress() {
  clear();
  on_signals(earlier_handler_);
}

void Progress::show(std::size_t done, std::optional<std::size_t> total) {
  if (!bar_) return;
  bar_->bar.set_option(indicators::option::MaxProgress{std::max(total.value_or(0), done + 1)});
  bar_->bar.set_option(indicators::option::PostfixText{total ? fmt::format("{}/{} {}", done, *total, unit_)
                                                             : fmt::format("{} {}", done, unit_)});
  bar_->bar.set_progress(done);
}

void Progress::clear() {
  if (bar_) std::fputs("\r\033[K", stderr);
}

bool Progress::interrupted() const { return stop_asked != 0; }

}  // namespace lacquer::cli
