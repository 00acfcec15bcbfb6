#include <random>

#include "gpu/pool.h"
#include "gpu/texture.h"
#include "testing/errors.h"
#include "testing/gpu.h"

namespace lacquer::gpu {
namespace {

using testing::shared_gpu;

TEST(Texture, PixelsSurviveTheTripInStripsAndWithOddRows) {
  std::mt19937 random(1);
  for (const Size size : {Size{1, 1}, Size{67, 3}, Size{2049, 2100}}) {
    std::vector<std::byte> sent(size.area() * 4);
    for (std::size_t i = 0; i < sent.size(); i += 97) sent[i] = static_cast<std::byte>(random());
    std::vector<std::byte> received(sent.size());
    const Texture texture = create_texture(shared_gpu(), size, WGPUTextureFormat_RGBA8Unorm);
    upload(shared_gpu(), texture, sent);
    download(shared_gpu(), texture, received);
    EXPECT_TRUE(sent == received) << size.width;
  }
}

TEST(Texture, BadSizesAreErrors) {
  EXPECT_FAILURE(create_texture(shared_gpu(), {0, 4}, WGPUTextureFormat_RGBA8Unorm), "is empty");
  EXPECT_FAILURE(create_texture(shared_gpu(), {1 << 20, 4}, WGPUTextureFormat_RGBA8Unorm), "too large");
  const Texture texture = create_texture(shared_gpu(), {2, 2}, WGPUTextureFormat_RGBA8Unorm);
  EXPECT_FAILURE(upload(shared_gpu(), texture, std::vector<std::byte>(15)), "15 bytes are not a 2x2 image");
}

TEST(Context, InvalidWorkIsAnErrorAndNotAnAbort) {
  EXPECT_FAILURE(shared_gpu().create_shader_module("fn f( {"), "reports");
  EXPECT_FAILURE(shared_gpu().create_buffer(shared_gpu().limits.maxBufferSize + 4, WGPUBufferUsage_CopyDst),
                 "too large");
  const Buffer buffer = shared_gpu().create_buffer(16, WGPUBufferUsage_CopyDst);
  const CommandEncoder encoder = shared_gpu().create_encoder();
  wgpuCommandEncoderClearBuffer(encoder, buffer, 0, 64);
  EXPECT_FAILURE(shared_gpu().submit(encoder), "reports");
}

TEST(Pool, RepeatsItselfAndForgetsWhatIsIdle) {
  Pool pool(shared_gpu());
  const ResourceDesc desc{{8, 8}, WGPUTextureFormat_RGBA16Float};
  const WGPUTextureView first = pool.acquire(desc).view;
  const WGPUTextureView second = pool.acquire(desc).view;
  EXPECT_NE(first, second);
  EXPECT_EQ(pool.bytes(), 2 * 8 * 8 * 8);
  for (std::uint64_t frame = 0; frame <= Pool::idle_frames; ++frame) {
    pool.next_frame();
    EXPECT_EQ(WGPUTextureView(pool.acquire(desc).view), first);
  }
  EXPECT_EQ(pool.count(), 1);
  pool.take_back();
  EXPECT_EQ(WGPUTextureView(pool.acquire(desc).view), first);
}

}  // namespace
}  // namespace lacquer::gpu
