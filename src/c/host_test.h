// What the C tests stand on: checks, small pictures, and a host with its own WebGPU device.

#pragma once

#include <lacquer/c_api.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wgpu.h>

static int failures = 0;

static void check(int holds, const char* what, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: expected %s\n", line, what);
  ++failures;
}

/// A `code` of 0 wants no error. What follows an unexpected one would only crash.
static void check_code(LacquerError* error, uint32_t code, int line) {
  if ((error ? error->code : 0) != code) {
    fprintf(stderr, "line %d: expected code %u, not %u: %s\n", line, code, error ? error->code : 0,
            error ? error->text : "");
    if (code == 0) exit(1);
    ++failures;
  }
  lacquer_error_free(error);
}

#define CHECK(condition) check((condition) != 0, #condition, __LINE__)
#define OK(call) check_code(call, 0, __LINE__)
#define FAILS(code, call) check_code(call, LACQUER_ERROR_##code, __LINE__)

/// A row is as long as WebGPU wants for copies.
enum { WIDTH = 64, HEIGHT = 4, BYTES = WIDTH * HEIGHT * 4 };

typedef struct Picture {
  uint8_t bytes[BYTES];
} Picture;

/// Opaque, and different for each seed.
static Picture pattern(int seed) {
  Picture picture;
  for (int i = 0; i < BYTES; ++i) picture.bytes[i] = i % 4 == 3 ? 255 : (uint8_t)(i * 37 + i / 7 + seed * 101);
  return picture;
}

static LacquerImage image_of(Picture* picture) { return (LacquerImage){picture->bytes, BYTES, WIDTH, HEIGHT}; }

/// Whether each colour is `source * gain + 255 * lift`, to the nearest code or the next.
static int is_mapped(const Picture* result, const Picture* source, double gain, double lift) {
  for (int i = 0; i < BYTES; ++i)
    if (fabs(result->bytes[i] - (i % 4 == 3 ? 255 : source->bytes[i] * gain + 255 * lift)) > 1) return 0;
  return 1;
}

static void write_text(const char* path, const char* text) {
  FILE* file = fopen(path, "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

typedef struct Host {
  WGPUAdapter adapter;
  WGPUDevice device;
  WGPUQueue queue;
} Host;

static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView why, void* host,
                         void* unused) {
  (void)status, (void)why, (void)unused;
  ((Host*)host)->adapter = adapter;
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView why, void* host,
                        void* unused) {
  (void)status, (void)why, (void)unused;
  ((Host*)host)->device = device;
}

static void check_mapped(WGPUMapAsyncStatus status, WGPUStringView why, void* first, void* second) {
  (void)why, (void)first, (void)second;
  CHECK(status == WGPUMapAsyncStatus_Success);
}

/// With no error callback, wgpu ends the process at any invalid command.
static Host open_host(void) {
  Host host = {0};
  wgpuInstanceRequestAdapter(wgpuCreateInstance(NULL), NULL,
                             (WGPURequestAdapterCallbackInfo){.callback = keep_adapter, .userdata1 = &host});
  wgpuAdapterRequestDevice(host.adapter, NULL,
                           (WGPURequestDeviceCallbackInfo){.callback = keep_device, .userdata1 = &host});
  host.queue = wgpuDeviceGetQueue(host.device);
  return host;
}

static const WGPUExtent3D whole = {WIDTH, HEIGHT, 1};
static const WGPUTexelCopyBufferLayout rows = {.bytesPerRow = WIDTH * 4, .rowsPerImage = HEIGHT};

/// Of a format with four bytes to a pixel.
static LacquerTexture make_texture(const Host* host, WGPUTextureFormat format, const void* bytes) {
  const WGPUTextureDescriptor desc = {.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment |
                                               WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
                                      .dimension = WGPUTextureDimension_2D,
                                      .size = whole,
                                      .format = format,
                                      .mipLevelCount = 1,
                                      .sampleCount = 1};
  const WGPUTexelCopyTextureInfo into = {wgpuDeviceCreateTexture(host->device, &desc), .aspect = WGPUTextureAspect_All};
  if (bytes) wgpuQueueWriteTexture(host->queue, &into, bytes, BYTES, &rows, &whole);
  return (LacquerTexture){into.texture, wgpuTextureCreateView(into.texture, NULL)};
}

static WGPUCommandEncoder begin(const Host* host) { return wgpuDeviceCreateCommandEncoder(host->device, NULL); }

/// Submits the encoder, and reads the texture back.
static Picture finish(const Host* host, WGPUCommandEncoder encoder, const LacquerTexture* texture) {
  const WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, .size = BYTES};
  const WGPUTexelCopyTextureInfo from = {texture->texture, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo to = {rows, wgpuDeviceCreateBuffer(host->device, &desc)};
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &whole);
  const WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
  wgpuQueueSubmit(host->queue, 1, &commands);
  wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, BYTES, (WGPUBufferMapCallbackInfo){.callback = check_mapped});
  wgpuDevicePoll(host->device, 1, NULL);
  return *(const Picture*)wgpuBufferGetConstMappedRange(to.buffer, 0, BYTES);
}
