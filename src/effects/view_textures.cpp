#include "effects/view_textures.h"

#include "effects/program.h"

namespace lacquer {

gpu::Texture ViewTextures::create(const gpu::ResourceDesc& desc) {
  ++created_;
  return gpu::create_texture(context_, desc.size, desc.format);
}

graph::External ViewTextures::image(const ImageRef& image, const gpu::ResourceDesc& desc) {
  const auto make = [&] {
    gpu::Texture texture = create(desc);
    if (image) gpu::upload(context_, texture, image->pixels);
    return texture;
  };
  return {images_.get({image, desc.format}, make).view, desc};
}

LastingTextures::History ViewTextures::history(const Instant& instant, std::size_t pass,
                                               const gpu::ResourceDesc& desc) {
  const auto make = [&] { return std::array{create(desc), create(desc)}; };
  auto& pair = histories_.get({instant.entry, instant.effect->program->passes[pass].kernel->id}, make);
  if (pair[0].size != desc.size || pair[0].format != desc.format) pair = make();
  return {{pair[0].view, desc}, {pair[1].view, desc, true}};
}

void ViewTextures::advance(const graph::Graph& recorded) {
  histories_.for_each([&](std::array<gpu::Texture, 2>& pair) {
    const auto writes = [&](const graph::Graph::Node& node) {
      return node.external && node.external->view == pair[1].view;
    };
    if (std::ranges::any_of(recorded.nodes(), writes)) std::swap(pair[0], pair[1]);
  });
  images_.tick(gpu::Pool::idle_frames);
  histories_.tick(gpu::Pool::idle_frames);
}

}  // namespace lacquer
