#include "painter.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::cli {

Painter::Painter(const ApplyArgs& args, Stack& stack)
    : args_(args),
      opening_(std::async(std::launch::async, [] { return Device::create(); })),
      stack_(stack),
      registry_(make_registry(args.chain.shaders, make_library(args.stack))),
      chain_(make_chain(args.chain.words, registry_)) {}

void Painter::begin(const media::Description& source, const media::OutputFormat& output) {
  if (!device_) device_ = unwrap(opening_.get());
  const Fusion fusion = args_.no_fuse ? Fusion::per_effect : Fusion::full;
  if (!renderer_) renderer_.emplace(*device_, RendererDesc{.fusion = fusion});
  if (!filters_ && !args_.chain.words.empty()) filters_.emplace(*device_, registry_, fusion);
  if (has_history()) renderer_->forget_history();

  stack_.remove(std::exchange(default_tonemap_, nullptr));
  const Entry* own = stack_.find("tonemap");
  if (source.hdr && !output.hdr && !args_.no_tonemap && !(own && own->active()))
    default_tonemap_ = unwrap(stack_.enable("tonemap"));
}

Result<> Painter::paint(const Image& source, Image& result, double time) {
  return capture([&] {
    Image toned{.format = PixelFormat::rgba16f, .encoding = {}};
    const bool has_effects = !filters_ || !stack_.order().empty();
    if (has_effects) unwrap(renderer_->render(stack_, source, filters_ ? toned : result, args_.time + time));
    FilterRun run = args_.chain.run;
    run.time = args_.time + time;
    if (filters_) unwrap(filters_->render(chain_, has_effects ? toned : source, result, run));
  });
}

bool Painter::has_history() const {
  return std::ranges::any_of(stack_.order(), [](const Stack::Placed& each) {
    return each.entry->active() && each.entry->effect()->has_history;
  });
}

}  // namespace lacquer::cli
