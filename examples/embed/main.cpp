// Lacquer inside a host that has its own WebGPU device, textures and frame loop.
// The host here is the least there can be: it clears a scene to grey, and reads two pixels back to show the result.

#include <lacquer/lacquer.h>

#include <cstdio>

#include "host.h"

int main() {
  const Host host;
  const Host::Texture scene = host.make_texture(WGPUTextureFormat_RGBA16Float);
  const Host::Texture screen = host.make_texture(WGPUTextureFormat_BGRA8UnormSrgb);
  const auto report = [](const lacquer::Diagnostic& error) {
    return std::fprintf(stderr, "%s\n", to_string(error).c_str()), 1;
  };

  // Once.
  const auto device = lacquer::Device::borrow(host.device, host.adapter);
  if (!device) return report(device.error());
  lacquer::Renderer renderer(*device);
  lacquer::Stack stack;
  const auto sepia = stack.add("sepia");
  const auto vignette = stack.add("vignette", {{"intensity", 0.8}});
  if (!sepia || !vignette) return report(sepia ? vignette.error() : sepia.error());

  // In each frame.
  for (int frame = 0; frame <= 60; ++frame) {
    const WGPUCommandEncoder encoder = host.begin_frame(scene);
    (*sepia)->weight = static_cast<float>(frame) / 60;
    const auto done = renderer.record(
        encoder, stack,
        {.source = {scene.texture, scene.view}, .target = {screen.texture, screen.view}, .time = frame / 60.0});
    if (!done) return report(done.error());
    host.submit(encoder);
  }

  const auto [centre, corner] = host.read_centre_and_corner(screen);
  std::printf("centre %d %d %d, corner %d %d %d\n", centre[2], centre[1], centre[0], corner[2], corner[1], corner[0]);
}
