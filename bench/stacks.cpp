// lacquer-bench-stacks [SEED [COUNT [WxH]]] [--each]: times random stacks of the catalogue, fused against unfused.

#include <lacquer/explain.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>
#include <ranges>

#include "base/failure.h"
#include "base/text.h"
#include "bench/measure.h"
#include "effects/view_textures.h"
#include "graph/executor.h"

namespace lacquer::bench {
namespace {

constexpr int rounds = 5;
constexpr double batch_ms = 3;
constexpr std::chrono::seconds warm_up{1};
/// A form that is this many times slower than the other in its first frame is not timed again.
constexpr double hopeless = 3;

struct Options {
  unsigned seed = 1;
  std::size_t count = 200;
  std::optional<Size> size;
  bool each = false;  ///< Whether to print every stack, and its passes.
};

Options read_options(std::vector<std::string_view> words) {
  Options options{.each = std::erase(words, "--each") > 0};
  const auto require = [](const auto& value) {
    if (!value) fail(Code::bad_value, {}, "usage: lacquer-bench-stacks [SEED [COUNT [WxH]]] [--each]");
    return *value;
  };
  const auto whole = [&](std::string_view word, double least) {
    return static_cast<unsigned>(std::clamp(require(parse_number(word)), least, 4e9));
  };
  if (!words.empty()) options.seed = whole(words[0], 0);
  if (words.size() > 1) options.count = whole(words[1], 1);
  if (words.size() > 2) options.size = require(parse_size(words[2]));
  return options;
}

std::vector<std::string> effects_that_need_no_scene_or_file(const Library& library) {
  std::vector<std::string> names = library.names();
  std::erase_if(names, [&](const std::string& name) {
    const EffectRef effect = unwrap(library.find(name));
    return effect->program->reads_scene || std::ranges::any_of(effect->params, &Param::table);
  });
  return names;
}

/// Compiles each distinct pass once, on every core.
class Compiler {
 public:
  explicit Compiler(const gpu::Context& context) : context_(context) {}

  graph::Schedule start(const graph::Graph& graph, Fusion fusion, std::optional<PassForm> form) {
    graph::Profile profile = graph::profile_for(context_);
    profile.form = form.value_or(profile.form);
    graph::Schedule schedule{graph::make_plan(graph, profile, fusion)};
    for (const graph::Pass& pass : schedule.plan.passes) {
      graph::PipelineRef& pipeline = pipelines_[pass.program.key()];
      if (!pipeline) {
        pipeline = std::make_shared<graph::Pipeline>(context_, pass.program);
        queues_[pipelines_.size() % queues_.size()].push_back(pipeline);
      }
      schedule.pipelines.push_back(pipeline);
    }
    return schedule;
  }

 private:
  const gpu::Context& context_;
  std::map<std::vector<std::uint64_t>, graph::PipelineRef> pipelines_;
  std::vector<gpu::CompileQueue> queues_{std::clamp(std::thread::hardware_concurrency(), 1u, 16u)};
};

struct Contender {
  graph::Schedule schedule;
  double ms = 0;
};

struct Trial {
  std::string name;
  Snapshot snapshot;
  Contender fused;
  Contender compute;  ///< These two have one pass for each effect.
  Contender fragment;

  const Contender& unfused() const { return compute.ms < fragment.ms ? compute : fragment; }
  double speed_up() const { return unfused().ms / fused.ms; }
};

class Rig {
 public:
  Rig(const gpu::Context& context, Size size)
      : context_(context),
        source_(make_noise(context, size)),
        target_(gpu::create_texture(context, size, source_.format)) {}

  /// Of 4 to 10 effects, at their defaults. Its passes compile in the background.
  Trial draw(const Library& library, std::span<const std::string> effects, std::mt19937& random) {
    Stack stack(library);
    std::vector<std::string> names(4 + random() % 7);
    for (std::string& name : names) {
      name = effects[random() % effects.size()];
      unwrap(stack.add_spec(name));
    }
    Trial trial{join(names, " "), take_snapshot(stack, frame(), {}, false)};
    LastingTextures stand_ins;
    const graph::Graph graph = compose(trial.snapshot, frame(), stand_ins, {});
    trial.fused.schedule = compiler_.start(graph, Fusion::full, std::nullopt);
    trial.compute.schedule = compiler_.start(graph, Fusion::per_effect, PassForm::compute);
    trial.fragment.schedule = compiler_.start(graph, Fusion::per_effect, PassForm::fragment);
    return trial;
  }

  void measure(Trial& trial, bool show_passes) {
    ViewTextures textures(context_);
    const graph::Graph graph = compose(trial.snapshot, frame(), textures, {});
    std::vector<Contender*> all{&trial.fused, &trial.compute, &trial.fragment};
    for (Contender* each : all) {
      if (const Diagnostic* error = each->schedule.error()) throw Failure(*error);
      time(graph, *each, 1);  // Makes its textures.
      each->ms = time(graph, *each, 1);
    }
    std::erase_if(all,
                  [&](Contender* each) { return each != &trial.fused && each->ms > hopeless * trial.unfused().ms; });

    // They take turns, so that a change in the machine's load or clock falls on all alike.
    std::map<Contender*, std::vector<double>> samples;
    for (int round = 0; round < rounds; ++round)
      for (Contender* each : all)
        samples[each].push_back(time(graph, *each, static_cast<int>(std::clamp(batch_ms / each->ms, 1.0, 16.0))));
    for (Contender* each : all) each->ms = median(samples[each]);

    if (!show_passes) return;
    print_passes("fused", graph, trial.fused);
    print_passes("unfused", graph, trial.unfused());
  }

 private:
  Frame frame() const { return {{source_.handle, source_.view}, {target_.handle, target_.view}}; }

  double time(const graph::Graph& graph, const Contender& contender, int frames) {
    return time_on_gpu(context_, timer_, frames, [&](WGPUCommandEncoder encoder) {
      executor_.record(encoder, graph, contender.schedule, nullptr);
    });
  }

  void print_passes(std::string_view title, const graph::Graph& graph, const Contender& contender) {
    const gpu::CommandEncoder encoder = context_.create_encoder();
    executor_.record(encoder, graph, contender.schedule, &timer_);
    context_.submit(encoder);
    for (const auto& [pass, span] : std::views::zip(contender.schedule.plan.passes, timer_.read())) {
      std::vector<std::string> stages;
      stages.reserve(pass.program.steps.size());
      for (const graph::Program::Step& step : pass.program.steps) stages.push_back(step.kernel->name);
      fmt::println("    {:<8}{:9.4f} ms   {}", title, span.end - span.begin, join(stages, " "));
    }
  }

  const gpu::Context& context_;
  gpu::Texture source_;
  gpu::Texture target_;
  gpu::Timer timer_{context_};
  graph::Executor executor_{context_};
  Compiler compiler_{context_};
};

void print_trial(const Trial& trial) {
  fmt::println("  {:.2f}x   {:.4f} ms in {} passes, against {:.4f} ms in {}   {}", trial.speed_up(), trial.fused.ms,
               trial.fused.schedule.pipelines.size(), trial.unfused().ms, trial.unfused().schedule.pipelines.size(),
               trial.name);
}

void print_summary(std::vector<Trial>& trials) {
  const auto mean = [&](const auto& value_of) {
    double logarithms = 0;
    for (const Trial& trial : trials) logarithms += std::log(value_of(trial));
    return std::exp(logarithms / static_cast<double>(trials.size()));
  };
  fmt::println("geometric mean: {:.3f}x, {:.4f} ms fused and {:.4f} ms unfused", mean(std::mem_fn(&Trial::speed_up)),
               mean([](const Trial& trial) { return trial.fused.ms; }),
               mean([](const Trial& trial) { return trial.unfused().ms; }));

  std::ranges::sort(trials, {}, &Trial::speed_up);
  const auto at = [&](std::size_t percent) { return trials[(trials.size() - 1) * percent / 100].speed_up(); };
  fmt::println("spread: least {:.2f}x, a tenth under {:.2f}x, median {:.2f}x, a tenth over {:.2f}x, most {:.2f}x",
               at(0), at(10), at(50), at(90), at(100));
  fmt::println("more than 5% slower than unfused: {}\nthe worst:",
               std::ranges::count_if(trials, [](const Trial& trial) { return trial.speed_up() < 1 / 1.05; }));
  std::ranges::for_each(trials | std::views::take(5), print_trial);
}

void run(const Options& options) {
  const Device device = unwrap(Device::create());
  const Size size =
      options.size.value_or(adapter_class(device) == AdapterClass::software ? Size{1280, 720} : Size{3840, 2160});
  const Library library;
  const std::vector<std::string> effects = effects_that_need_no_scene_or_file(library);
  fmt::println("{}, {}x{}: {} stacks of {} effects, seed {}", device.adapter_name(), size.width, size.height,
               options.count, effects.size(), options.seed);

  Rig rig(device.context(), size);
  std::mt19937 random(options.seed);
  std::vector<Trial> trials;
  while (trials.size() < options.count) trials.push_back(rig.draw(library, effects, random));
  // Nothing is timed while anything compiles.
  for (const Trial& trial : trials)
    for (const Contender* each : {&trial.fused, &trial.compute, &trial.fragment}) each->schedule.wait();
  // A GPU that has idled that long needs a moment to reach its working clock.
  for (const auto start = std::chrono::steady_clock::now(); std::chrono::steady_clock::now() < start + warm_up;)
    rig.measure(trials.front(), false);
  for (Trial& trial : trials) {
    rig.measure(trial, options.each);
    if (options.each) print_trial(trial);
  }
  print_summary(trials);
}

}  // namespace
}  // namespace lacquer::bench

int main(int argc, char** argv) {
  using namespace lacquer;
  const Result<> result = capture([&] { bench::run(bench::read_options({argv + 1, argv + argc})); });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
