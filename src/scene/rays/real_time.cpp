#include "scene/rays/real_time.h"

#include <algorithm>

#include "base/vectors.h"

namespace lacquer::scene::rays {
namespace {

/// How many frames a pixel averages at most: while the scene changes, while only the camera does, and at rest.
constexpr std::uint32_t changing_memory = 20, moving_memory = 32, longest_memory = 256;
/// For so many frames after a change, pixels check whether it has reached them.
constexpr std::uint32_t watchful_frames = 16;
constexpr std::uint32_t first_steady_frame = 3;
constexpr std::uint32_t frames_to_settle = 32;

/// As in shaders/lib/rays/waves.wgsl.
constexpr std::uint32_t waves = 6, paths_in_a_row = 1024;
constexpr std::size_t path_bytes = 96, shadow_bytes = 48, queue_bytes = 8, counter_bytes = 96;
/// A path has up to two rays in a wave, and a thread of shaders/rays/trace.wgsl takes up to 32.
constexpr std::uint32_t paths_of_a_tracer = 12;
/// Past so many, only the paths that a picture cannot do without are added.
constexpr std::size_t ample_paths = 1'600'000;

/// Tells a kernel which wave or round it is.
struct alignas(256) Number {
  std::uint32_t value;
};
constexpr std::array<Number, 7> numbers{{{0}, {1}, {2}, {3}, {4}, {5}, {6}}};

/// The widest blur is about a thirtieth of the picture.
std::uint32_t smoothing_rounds(Size size) {
  return std::clamp(std::bit_width(std::min(size.width, size.height)) - 5, 2, 5);
}

Size cells_of(Size size) { return {(size.width + 1) / 2, (size.height + 1) / 2}; }

}  // namespace

/// Each cell needs two, and a mirror's would like three more.
std::uint32_t RealTime::path_capacity(const gpu::Context& context, Size picture) {
  const auto in_rows = [](std::size_t paths) { return (paths + paths_in_a_row - 1) / paths_in_a_row * paths_in_a_row; };
  const std::size_t cells = cells_of(picture).area(), least = in_rows(2 * cells);
  const std::size_t room = capacity_for(context, least * path_bytes, ample_paths * path_bytes) / path_bytes;
  return std::clamp(room / paths_in_a_row * paths_in_a_row, least, in_rows(5 * cells));
}

RealTime::RealTime(const gpu::Context& context, Size picture)
    : size(picture),
      capacity_(path_capacity(context, picture)),
      paths_(context.create_buffer(capacity_ * path_bytes, WGPUBufferUsage_Storage)),
      shadows_(context.create_buffer(capacity_ * shadow_bytes, WGPUBufferUsage_Storage)),
      queues_(context.create_buffer(counter_bytes + capacity_ * queue_bytes,
                                    WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst)),
      frames_(context, WGPUBufferUsage_Uniform),
      numbers_(context, WGPUBufferUsage_Uniform) {
  const auto pixels = [&](WGPUTextureFormat format) { return create_image(context, size, format); };
  const auto signals = [&] {
    return Signals{pixels(WGPUTextureFormat_RGBA32Uint), pixels(WGPUTextureFormat_RG32Uint)};
  };
  for (Legacy* legacy : {&now_, &before_})
    *legacy = {.guides = pixels(WGPUTextureFormat_RG32Uint),
               .sampled = pixels(WGPUTextureFormat_RGBA32Uint),
               .reservoirs = create_image(context, cells_of(size), WGPUTextureFormat_RGBA32Uint),
               .tallies = pixels(WGPUTextureFormat_RGBA32Uint),
               .signals = signals()};
  scratch_ = signals();
  planes_ = pixels(WGPUTextureFormat_RGBA8Snorm);
  exact_ = pixels(WGPUTextureFormat_RGBA32Uint);
  diffused_ = create_image(context, cells_of(size), WGPUTextureFormat_RGBA16Float);
  for (gpu::TextureView* light : {&reflected_, &diffuse_, &specular_}) *light = pixels(WGPUTextureFormat_RGBA16Float);
  numbers_.write(numbers.data(), sizeof numbers);
}

void RealTime::begin(const CameraView& camera, Change change, std::size_t samples) {
  const bool moved =
      camera.view_from_world != camera_.view_from_world || camera.clip_from_view != camera_.clip_from_view;
  if (change != Change::none || moved) since_motion_ = 0;
  if (change != Change::none) since_change_ = 0;
  if (change == Change::relit) steady_from_ = index_ + watchful_frames;
  if (index_ == 0) {
    since_change_ = watchful_frames;
    since_motion_ = 0;
    steady_from_ = first_steady_frame;
  }

  std::vector<FrameUniforms> frames;
  for (std::uint32_t sample = 0; sample < samples; ++sample) {
    const bool is_changing = since_change_ < watchful_frames;
    const std::uint32_t memory =
        is_changing ? changing_memory : std::min(moving_memory + since_motion_, longest_memory);
    frames.push_back(
        {.previous_view_from_world = camera_.view_from_world,
         .previous_clip_from_world = to_array(to_glm(camera_.clip_from_view) * to_glm(camera_.view_from_world)),
         .index = index_,
         .memory = index_ == 0 ? 0 : static_cast<float>(memory),
         .is_changing = is_changing,
         .light_is_steady = index_ >= steady_from_,
         .camera_moved = moved && sample == 0,
         .motion_scale = sample == 0 ? 1.0F : 0.0F});
    camera_ = camera;
    ++index_, ++since_change_, ++since_motion_;
  }
  frames_.write(frames);
  sample_ = 0;
}

void RealTime::record(WGPUCommandEncoder encoder, const Kernels& kernels, const BeginPass& begin, Resources resources) {
  std::swap(now_, before_);
  resources.set("frame", frames_.item<FrameUniforms>(sample_++));
  // A kernel writes `new_x`, and later ones read it as `x`.
  for (const auto& [name, view] :
       std::initializer_list<std::pair<std::string, WGPUTextureView>>{{"guides", now_.guides},
                                                                      {"sampled", now_.sampled},
                                                                      {"reservoirs", now_.reservoirs},
                                                                      {"tallies", now_.tallies},
                                                                      {"planes", planes_},
                                                                      {"exact", exact_},
                                                                      {"diffused", diffused_},
                                                                      {"reflected", reflected_},
                                                                      {"diffuse", diffuse_},
                                                                      {"specular", specular_}}) {
    resources.set(name, view);
    resources.set("new_" + name, view);
  }
  resources.set("previous_guides", before_.guides);
  resources.set("previous_sampled", before_.sampled);
  resources.set("previous_reservoirs", before_.reservoirs);
  resources.set("previous_tallies", before_.tallies);
  resources.set("previous_diffuse", diffuse_);

  kernels[Step::survey].dispatch(begin, resources, {size.width, size.height, 1});
  kernels[Step::direct].dispatch(begin, resources, {size.width, size.height, 1});
  wgpuCommandEncoderClearBuffer(encoder, queues_, 0, counter_bytes);
  follow_paths(kernels, begin, resources);
  denoise(kernels, begin, resources);
}

void RealTime::follow_paths(const Kernels& kernels, const BeginPass& begin, Resources& resources) const {
  resources.set("paths", paths_);
  resources.set("shadows", shadows_);
  resources.set("queues", queues_);
  const Size cells = cells_of(size);
  kernels[Step::launch].dispatch(begin, resources, {cells.width, cells.height, 2});
  kernels[Step::launch_mirrors].dispatch(begin, resources, {cells.width, cells.height, 3});
  const std::uint32_t rows = capacity_ / paths_in_a_row;
  for (std::uint32_t wave = 0; wave <= waves; ++wave) {
    resources.set("wave", numbers_.item<Number>(wave));
    kernels[Step::trace].dispatch(begin, resources, {paths_in_a_row, (rows - 1) / paths_of_a_tracer + 1, 1});
    kernels[wave < waves ? Step::bounce : Step::land].dispatch(begin, resources, {paths_in_a_row, rows, 1});
  }
}

void RealTime::denoise(const Kernels& kernels, const BeginPass& begin, Resources& resources) const {
  const auto run = [&](Step step, const Signals& from, const Signals& to) {
    resources.set("diffuse_signals", from.diffuse);
    resources.set("specular_signal", from.specular);
    resources.set("new_diffuse_signals", to.diffuse);
    resources.set("new_specular_signal", to.specular);
    kernels[step].dispatch(begin, resources, {size.width, size.height, 1});
  };
  run(Step::accumulate, before_.signals, now_.signals);
  // The averages of the frame before have been read, so their textures are free.
  const std::uint32_t rounds = smoothing_rounds(size);
  const Signals* from = &now_.signals;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    const Signals& to = round % 2 ? before_.signals : scratch_;
    resources.set("round", numbers_.item<Number>(round));
    run(round + 1 < rounds ? Step::smooth_round : Step::last_round, *from, to);
    from = &to;
  }
}

bool RealTime::settled() const { return since_motion_ >= frames_to_settle; }

}  // namespace lacquer::scene::rays
