// Lacquer from C: two effects on pixels in memory.

#include <lacquer/c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(LacquerError* error) {
  if (!error) return;
  fprintf(stderr, "%s\n", error->text);
  lacquer_error_free(error);
  exit(1);
}

int main(void) {
  LacquerDevice* device;
  LacquerLibrary* library;
  LacquerRenderer* renderer;
  LacquerStack* stack;
  check(lacquer_device_create(0, &device));
  check(lacquer_library_create(NULL, &library));
  check(lacquer_renderer_create(device, 0, &renderer));
  check(lacquer_stack_create(library, &stack));

  uint64_t vignette;
  check(lacquer_stack_add(stack, "sepia", NULL));
  check(lacquer_stack_add(stack, "vignette", &vignette));
  check(lacquer_stack_set(stack, vignette, "intensity", (double[]){0.8}, 1));

  static uint8_t pixels[64][64][4];
  memset(pixels, 128, sizeof pixels);
  const LacquerImage image = {pixels, sizeof pixels, 64, 64, LACQUER_RGBA8};
  check(lacquer_renderer_render(renderer, stack, &image, &image, 0));
  const uint8_t *centre = pixels[32][32], *corner = pixels[0][0];
  printf("centre %d %d %d, corner %d %d %d\n", centre[0], centre[1], centre[2], corner[0], corner[1], corner[2]);

  lacquer_stack_destroy(stack);
  lacquer_renderer_destroy(renderer);
  lacquer_library_destroy(library);
  lacquer_device_destroy(device);
}
