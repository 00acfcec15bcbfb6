// The C API, used from C and judged by arithmetic on the CPU.

#define _POSIX_C_SOURCE 200809L

#include <sys/stat.h>
#include <unistd.h>

#include "host_test.h"

/// An effect on sRGB codes, whose `body` gives the result from `color`.
#define EFFECT(head, body)                                                  \
  "// @effect space=srgb\n" head                                            \
  "@group(0) @binding(0) var source: texture_2d<f32>;\n"                    \
  "@group(0) @binding(1) var source_sampler: sampler;\n"                    \
  "@fragment fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {\n" \
  "  let color = textureSample(source, source_sampler, uv).rgb;\n"          \
  "  return vec4(" body ", 1.0);\n}\n"

#define FILTER(gain)                                                        \
  "// @filter space=srgb\n#import lacquer::filter::sample_source\n"         \
  "@fragment fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {\n" \
  "  return vec4(sample_source(uv).rgb * " gain ", 1.0);\n}\n"

static LacquerDevice* device;
static LacquerLibrary* library;
static LacquerRenderer* renderer;
static Picture first, second;

static uint32_t read_image(void* user, const char* path, LacquerImage* image) {
  *image = image_of(user);
  if (strcmp(path, "short.png") == 0) image->bytes -= 1;
  return strcmp(path, "missing.png") != 0;
}

static LacquerStack* new_stack(void) {
  LacquerStack* stack;
  OK(lacquer_stack_create(library, &stack));
  return stack;
}

/// Whether the stack maps `first` so.
static int draws(const LacquerStack* stack, double gain, double lift) {
  Picture result = first;
  const LacquerImage image = image_of(&result);
  OK(lacquer_renderer_render(renderer, stack, &image, &image, 0));
  return is_mapped(&result, &first, gain, lift);
}

static int has_value(LacquerStack* stack, uint64_t entry, const char* param, double number) {
  LacquerValue value;
  OK(lacquer_stack_get(stack, entry, param, &value));
  return value.count == 1 && fabs(value.numbers[0] - number) < 1e-6;
}

static void lists_effects_and_parameters(void) {
  const char* const* names;
  size_t count, found = 0;
  OK(lacquer_library_names(library, &names, &count));
  for (size_t i = 0; i < count; ++i) found += strcmp(names[i], "sepia") == 0;
  CHECK(found == 1 && strcmp(names[0], names[count - 1]) < 0);

  const LacquerEffectInfo* info;
  OK(lacquer_library_describe(library, "sepia", &info));
  CHECK(strcmp(info->name, "sepia") == 0 && info->phase == LACQUER_LDR_POST && info->param_count == 4);
  const LacquerParamInfo* param = &info->params[0];
  CHECK(strcmp(param->name, "intensity") == 0 && strcmp(param->type, "float") == 0 && param->flags == 0);
  CHECK(param->count == 1 && param->default_value[0] == 1 && param->min == 0 && param->max == 1 && param->step == 0.01);
  CHECK(info->params[1].flags == LACQUER_HIDDEN);
}

static void runs_values_weights_and_switches(void) {
  LacquerStack* stack = new_stack();
  uint64_t invert;
  OK(lacquer_stack_add(stack, "invert", &invert));
  CHECK(draws(stack, -1, 1));
  OK(lacquer_stack_set(stack, invert, "intensity", (double[]){0.25}, 1));
  CHECK(has_value(stack, invert, "intensity", 0.25) && draws(stack, 0.5, 0.25));
  OK(lacquer_stack_set_text(stack, invert, "intensity", "0.75"));
  OK(lacquer_stack_set_weight(stack, invert, 0.5f));
  CHECK(draws(stack, 0.25, 0.375));
  OK(lacquer_stack_set_enabled(stack, invert, 0));
  CHECK(draws(stack, 1, 0));

  const LacquerEntryInfo* entries;
  size_t count;
  OK(lacquer_stack_entries(stack, &entries, &count));
  OK(lacquer_stack_remove(stack, invert));
  CHECK(count == 1 && entries->id == invert && strcmp(entries->effect, "invert") == 0);
  CHECK(entries->weight == 0.5f && !entries->enabled && entries->phase == LACQUER_LDR_POST);
  FAILS(UNKNOWN_NAME, lacquer_stack_set_weight(stack, invert, 1));
  lacquer_stack_destroy(stack);
}

static void adds_specs_source_and_looks(void) {
  write_text("modules/half.wgsl", "#define_import_path mine::half\nfn halved(c: vec3f) -> vec3f { return c / 2.0; }\n");
  write_text("a.look.toml", "[[effect]]\nuse = 'invert'\n");
  LacquerStack* stack = new_stack();
  OK(lacquer_stack_add_spec(stack, "invert:intensity=0.5,weight=0.5", NULL));
  OK(lacquer_stack_add_source(stack, "half", EFFECT("#import mine::half::halved\n", "halved(color)"), NULL));
  OK(lacquer_stack_add_look(stack, "a.look.toml"));
  CHECK(draws(stack, -0.25, 1 - 0.125));
  lacquer_stack_destroy(stack);
}

static void converts_formats(void) {
  static float light[BYTES];
  const LacquerImage source = image_of(&first), result = {light, sizeof light, WIDTH, HEIGHT, LACQUER_RGBA32F};
  LacquerStack* stack = new_stack();
  OK(lacquer_renderer_render(renderer, stack, &source, &result, 0));
  int wrong = 0;
  for (int i = 0; i < BYTES; ++i) {
    const double code = first.bytes[i] / 255.0;
    wrong += fabs(light[i] - (code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4))) > 0.004;
  }
  CHECK(wrong == 0);
  lacquer_stack_destroy(stack);
}

static void takes_images_from_memory_and_the_callback(void) {
  LacquerStack* stack = new_stack();
  uint64_t entry;
  OK(lacquer_stack_add_source(stack, "show",
                              EFFECT("// @image picture\n@group(0) @binding(3) var picture: texture_2d<f32>;\n",
                                     "textureSample(picture, source_sampler, uv).rgb"),
                              &entry));
  Picture result;
  const LacquerImage source = image_of(&first), target = image_of(&result);
  OK(lacquer_stack_set_text(stack, entry, "picture", "second.png"));
  OK(lacquer_renderer_render(renderer, stack, &source, &target, 0));
  CHECK(is_mapped(&result, &second, 1, 0));
  OK(lacquer_stack_set_image(stack, entry, "picture", &source));
  CHECK(draws(stack, 1, 0));
  FAILS(IO, lacquer_stack_set_text(stack, entry, "picture", "missing.png"));
  FAILS(BAD_VALUE, lacquer_stack_set_text(stack, entry, "picture", "short.png"));
  lacquer_stack_destroy(stack);
}

static void places_errors(void) {
  LacquerError* error = lacquer_library_add(library, "broken", EFFECT("", "colour"));
  CHECK(error && error->code == LACQUER_ERROR_UNKNOWN_NAME && strcmp(error->file, "broken") == 0);
  CHECK(error && error->line == 6 && error->column == 15 && strstr(error->message, "colour"));
  CHECK(error && strstr(error->text, "broken:6:15: error") && strstr(error->hint, "color"));
  lacquer_error_free(error);
}

/// The front of the wipe is upright and in the middle.
static int is_half_wiped(const Picture* result) {
  for (int i = 0; i < BYTES; ++i) {
    const int x = i / 4 % WIDTH;
    if (abs(x - WIDTH / 2) > 1 && abs(result->bytes[i] - (x < WIDTH / 2 ? second : first).bytes[i]) > 1) return 0;
  }
  return 1;
}

static void filters_and_morphs_pixels(void) {
  LacquerFilters* filters;
  OK(lacquer_filters_create(device, library, &filters));
  Picture result;
  const LacquerImage from = image_of(&first), to = image_of(&second), target = image_of(&result);
  OK(lacquer_filters_render(filters, "invert(1) brightness(0.5)", &from, &target, LACQUER_EXTEND_EDGES, NULL));
  CHECK(is_mapped(&result, &first, -0.5, 0.5));
  OK(lacquer_filters_render(filters, "blur(2px)", &from, &target, LACQUER_EXTEND_EDGES, NULL));
  CHECK(result.bytes[3] == 255);
  OK(lacquer_filters_render(filters, "blur(2px)", &from, &target, LACQUER_TRANSPARENT_EDGES, NULL));
  CHECK(result.bytes[3] < 128);
  OK(lacquer_filters_render_morph(filters, "linearWipe:angle=0", &from, &to, 0.5, &target, NULL));
  CHECK(is_half_wiped(&result));
  FAILS(CONTRACT, lacquer_filters_render_morph(filters, "blur", &from, &to, 0.5, &target, NULL));
  FAILS(BAD_VALUE, lacquer_filters_render_morph(filters, "linearWipe", &from, &to, NAN, &target, NULL));
  FAILS(UNKNOWN_EFFECT, lacquer_filters_render(filters, "{\"name\": \"nope\"}", &from, &target, 0, NULL));
  FAILS(BAD_VALUE, lacquer_filters_render(filters, "none", &from, &target, 0, &(LacquerFilterRun){0, 0}));
  lacquer_filters_destroy(filters);
}

static void records_stacks(const Host* host, const LacquerDevice* borrowed, LacquerRecordDesc desc) {
  LacquerRenderer* live;
  OK(lacquer_renderer_create(borrowed, 0, &live));
  LacquerStack* stack = new_stack();
  OK(lacquer_stack_add(stack, "invert", NULL));
  OK(lacquer_renderer_prepare(live, stack, &desc));
  LacquerReport report;
  WGPUCommandEncoder encoder = begin(host);
  OK(lacquer_renderer_record(live, encoder, stack, &desc, &report));
  FAILS(BAD_VALUE, lacquer_renderer_record(live, encoder, stack, &(LacquerRecordDesc){desc.source, desc.source}, NULL));
  FAILS(BAD_VALUE, lacquer_renderer_record(live, NULL, stack, &desc, NULL));
  Picture result = finish(host, encoder, &desc.target);
  CHECK(is_mapped(&result, &first, -1, 1) && report.state == LACQUER_PLANNED && report.passes == 1 && !report.error);

  desc.phases = &(LacquerPhases){LACQUER_GI, LACQUER_HDR_POST};
  OK(lacquer_renderer_record(live, encoder = begin(host), stack, &desc, NULL));
  result = finish(host, encoder, &desc.target);
  CHECK(is_mapped(&result, &first, 1, 0));
  OK(lacquer_renderer_forget_history(live, 0));
  lacquer_stack_destroy(stack);
  lacquer_renderer_destroy(live);
}

static void records_with_scene_buffers(const Host* host, const LacquerDevice* borrowed, LacquerRecordDesc desc) {
  // An orthographic camera that sees 2 units ahead, and a wall at a quarter of that.
  float depths[WIDTH * HEIGHT];
  for (int i = 0; i < WIDTH * HEIGHT; ++i) depths[i] = 0.25f;
  desc.scene = &(LacquerSceneBuffers){.view_from_world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                      .clip_from_view = {[0] = 1, [5] = 1, [10] = -0.5f, [15] = 1},
                                      .depth = make_texture(host, WGPUTextureFormat_R32Float, depths)};
  LacquerRenderer* offline;
  OK(lacquer_renderer_create(borrowed, LACQUER_OFFLINE, &offline));
  LacquerStack* stack = new_stack();
  OK(lacquer_stack_add_source(stack, "deep", EFFECT("#import lacquer::scene::scene_depth\n", "color * scene_depth(uv)"),
                              NULL));
  const WGPUCommandEncoder encoder = begin(host);
  OK(lacquer_renderer_record(offline, encoder, stack, &desc, NULL));
  const Picture result = finish(host, encoder, &desc.target);
  CHECK(is_mapped(&result, &first, 0.5, 0));
  lacquer_stack_destroy(stack);
  lacquer_renderer_destroy(offline);
}

static void records_filters_and_morphs(const Host* host, const LacquerDevice* borrowed, LacquerRecordDesc desc) {
  LacquerFilters* filters;
  OK(lacquer_filters_create(borrowed, library, &filters));
  // Two records before one submit, the second of which reads the first.
  const LacquerTexture between = make_texture(host, WGPUTextureFormat_RGBA8UnormSrgb, NULL);
  WGPUCommandEncoder encoder = begin(host);
  OK(lacquer_filters_record(filters, encoder, "invert(1)", &desc.source, &between, NULL));
  OK(lacquer_filters_record(filters, encoder, "invert(0.25)", &between, &desc.target, NULL));
  FAILS(BAD_VALUE, lacquer_filters_record(filters, encoder, "none", &between, &between, NULL));
  Picture result = finish(host, encoder, &desc.target);
  CHECK(is_mapped(&result, &first, -0.5, 0.75));

  const LacquerTexture to = make_texture(host, WGPUTextureFormat_RGBA8Unorm, second.bytes);
  OK(lacquer_filters_record_morph(filters, encoder = begin(host), "linearWipe", &desc.source, &to, 0.5, &desc.target,
                                  NULL));
  result = finish(host, encoder, &desc.target);
  CHECK(is_half_wiped(&result));
  lacquer_filters_destroy(filters);
}

static void works_on_the_hosts_device(void) {
  const Host host = open_host();
  LacquerDevice* borrowed;
  WGPUDevice handle;
  OK(lacquer_device_borrow(host.device, host.adapter, &borrowed));
  OK(lacquer_device_handle(borrowed, &handle));
  CHECK(handle == host.device);
  const LacquerRecordDesc desc = {make_texture(&host, WGPUTextureFormat_RGBA8Unorm, first.bytes),
                                  make_texture(&host, WGPUTextureFormat_RGBA8Unorm, NULL)};
  records_stacks(&host, borrowed, desc);
  records_with_scene_buffers(&host, borrowed, desc);
  records_filters_and_morphs(&host, borrowed, desc);
  lacquer_device_destroy(borrowed);
}

static void blends_volumes(void) {
  write_text("a.scene.toml",
             "[[effect]]\nuse = 'invert'\nparams = { intensity = 0 }\n"
             "[[volume]]\nid = 1\nhalf_extents = [4, 4, 4]\nblend_distance = 2\n"
             "[[volume.effect]]\nuse = 'invert'\nparams = { intensity = 0.5 }\n");
  LacquerVolumes* volumes;
  LacquerStack *look, *active = new_stack();
  OK(lacquer_volumes_load(library, "a.scene.toml", &volumes, &look));
  const float camera[3] = {3, 0, 0};
  OK(lacquer_volumes_resolve(volumes, look, camera, active));
  CHECK(draws(active, 0.5, 0.25));

  // One unit inside this, of the four that it takes: a quarter of the way from 0.25 to 1.
  const LacquerOverride effect = {"invert", &(LacquerSetting){"intensity", {(double[]){1}, 1}}, 1};
  const LacquerVolume ball = {.id = 7,
                              .shape = LACQUER_SPHERE,
                              .position = {3, 4, 0},
                              .radius = 5,
                              .blend_distance = 4,
                              .effects = &effect,
                              .effect_count = 1};
  OK(lacquer_volumes_set(volumes, &ball));
  OK(lacquer_volumes_resolve(volumes, look, camera, active));
  CHECK(draws(active, 1 - 2 * 0.4375, 0.4375));
  const LacquerContributor* applied;
  size_t count;
  OK(lacquer_stack_contributors(active, &applied, &count));
  CHECK(count == 2 && applied[0].id == 1 && applied[0].weight == 0.5f && applied[1].id == 7);

  OK(lacquer_volumes_remove(volumes, 1));
  FAILS(UNKNOWN_NAME, lacquer_volumes_remove(volumes, 1));
  OK(lacquer_volumes_resolve(volumes, look, camera, active));
  OK(lacquer_stack_contributors(active, &applied, &count));
  CHECK(count == 1 && applied[0].weight == 0.25f);
  FAILS(BAD_VALUE, lacquer_volumes_resolve(volumes, look, camera, look));
  FAILS(BAD_VALUE, lacquer_volumes_set(volumes, &(LacquerVolume){.effect_count = 1}));
  FAILS(BAD_VALUE, lacquer_volumes_set(volumes, &(LacquerVolume){.shape = 2}));
  lacquer_volumes_destroy(volumes);
  lacquer_stack_destroy(look);
  lacquer_stack_destroy(active);
}

static void reloads_files(void) {
  enum { PATIENCE = 20000 };
  write_text("dim.wgsl", EFFECT("", "color * 0.5"));
  write_text("tint.wgsl", FILTER("0.5"));
  write_text("b.look.toml", "[[effect]]\nuse = 'invert'\n");
  LacquerStack *stack = new_stack(), *empty = new_stack();
  LacquerFilters* filters;
  LacquerVolumes* volumes;
  LacquerWatcher* watcher;
  LacquerReload reload;
  OK(lacquer_stack_add(stack, "dim.wgsl", NULL));
  OK(lacquer_filters_create(device, library, &filters));
  OK(lacquer_filters_add(filters, "tint.wgsl", NULL));
  OK(lacquer_volumes_create(library, &volumes));
  OK(lacquer_volumes_set(volumes, &(LacquerVolume){.half_extents = {1, 1, 1}, .profile = "b.look.toml"}));
  OK(lacquer_watcher_create(library, &watcher));
  OK(lacquer_watcher_poll_stack(watcher, stack, 0, &reload));
  CHECK(!reload.changed && reload.error_count == 0);

  write_text("dim.wgsl", EFFECT("", "color * 0.25"));
  OK(lacquer_watcher_poll_stack(watcher, stack, PATIENCE, &reload));
  CHECK(reload.changed && draws(stack, 0.25, 0));
  write_text("dim.wgsl", EFFECT("", "colour"));
  OK(lacquer_watcher_poll_stack(watcher, stack, PATIENCE, &reload));
  CHECK(reload.error_count == 1 && reload.errors[0].line == 6 && draws(stack, 0.25, 0));

  OK(lacquer_watcher_poll_filters(watcher, filters, 0, &reload));
  write_text("tint.wgsl", FILTER("0.75"));
  OK(lacquer_watcher_poll_filters(watcher, filters, PATIENCE, &reload));
  Picture result = first;
  const LacquerImage image = image_of(&result);
  OK(lacquer_filters_render(filters, "{\"name\": \"tint\"}", &image, &image, LACQUER_EXTEND_EDGES, NULL));
  CHECK(reload.changed && is_mapped(&result, &first, 0.75, 0));

  OK(lacquer_watcher_poll_volumes(watcher, volumes, 0, &reload));
  write_text("b.look.toml", "[[effect]]\nuse = 'invert'\nweight = 0.25\n");
  OK(lacquer_watcher_poll_volumes(watcher, volumes, PATIENCE, &reload));
  OK(lacquer_volumes_resolve(volumes, empty, (float[]){0, 0, 0}, stack));
  CHECK(reload.changed && draws(stack, 0.5, 0.25));

  lacquer_watcher_destroy(watcher);
  lacquer_volumes_destroy(volumes);
  lacquer_filters_destroy(filters);
  lacquer_stack_destroy(stack);
  lacquer_stack_destroy(empty);
}

static void refuses_bad_arguments(void) {
  LacquerStack* stack = new_stack();
  uint64_t entry = 0;
  FAILS(UNKNOWN_EFFECT, lacquer_stack_add(stack, "invret", &entry));
  CHECK(entry == 0);
  OK(lacquer_stack_add(stack, "invert", &entry));
  FAILS(UNKNOWN_PARAM, lacquer_stack_set_text(stack, entry, "nope", "1"));
  FAILS(IO, lacquer_stack_add_look(stack, "missing.look.toml"));

  const LacquerImage image = image_of(&first);
  const LacquerImage wrong[] = {{NULL, BYTES, WIDTH, HEIGHT},           {first.bytes, BYTES - 1, WIDTH, HEIGHT},
                                {first.bytes, BYTES, HEIGHT, WIDTH},    {first.bytes, 0, 0, 0},
                                {first.bytes, BYTES, WIDTH, HEIGHT, 3}, {first.bytes, BYTES, WIDTH, HEIGHT, 0, 3}};
  for (size_t i = 0; i < LACQUER_COUNT(wrong); ++i) {
    FAILS(BAD_VALUE, lacquer_renderer_render(renderer, stack, &image, &wrong[i], 0));
    FAILS(BAD_VALUE, lacquer_renderer_render(renderer, stack, &wrong[i], &image, 0));
  }
  FAILS(LIMIT, lacquer_stack_set_image(stack, entry, "x", &(LacquerImage){first.bytes, 0, 1u << 31, 1u << 31}));

  LacquerDevice* no_device = NULL;
  LacquerLibrary* no_library = NULL;
  LacquerRenderer* no_renderer = NULL;
  LacquerFilters* no_filters = NULL;
  LacquerVolumes* no_volumes = NULL;
  LacquerWatcher* no_watcher = NULL;
  LacquerStack* no_stack = NULL;
  LacquerValue value;
  LacquerReload reload;
  size_t count;
  LacquerError* const errors[] = {
      lacquer_device_create(0, NULL),
      lacquer_device_create(2, &no_device),
      lacquer_device_borrow(NULL, NULL, &no_device),
      lacquer_device_handle(device, NULL),
      lacquer_device_adapter_name(NULL, &value.text),
      lacquer_library_create(NULL, NULL),
      lacquer_library_create(&(LacquerLibraryDesc){NULL, 1}, &no_library),
      lacquer_library_create(&(LacquerLibraryDesc){(const char*[]){NULL}, 1}, &no_library),
      lacquer_library_add(library, "name", NULL),
      lacquer_library_names(library, NULL, &count),
      lacquer_library_describe(library, "sepia", NULL),
      lacquer_stack_create(NULL, &no_stack),
      lacquer_stack_add(stack, NULL, NULL),
      lacquer_stack_add_spec(NULL, "sepia", NULL),
      lacquer_stack_add_source(stack, NULL, "", NULL),
      lacquer_stack_add_look(stack, NULL),
      lacquer_stack_remove(NULL, entry),
      lacquer_stack_entries(stack, NULL, NULL),
      lacquer_stack_set(stack, entry, "intensity", NULL, 1),
      lacquer_stack_set(stack, entry, "intensity", NULL, 0),
      lacquer_stack_set_text(stack, entry, "intensity", NULL),
      lacquer_stack_set_image(stack, entry, "intensity", NULL),
      lacquer_stack_set_weight(stack, entry, NAN),
      lacquer_stack_set_enabled(NULL, entry, 1),
      lacquer_stack_get(stack, entry, NULL, &value),
      lacquer_stack_contributors(stack, NULL, &count),
      lacquer_renderer_create(NULL, 0, &no_renderer),
      lacquer_renderer_record(renderer, NULL, stack, NULL, NULL),
      lacquer_renderer_prepare(renderer, stack, &(LacquerRecordDesc){{0}}),
      lacquer_renderer_render(NULL, stack, &image, &image, 0),
      lacquer_renderer_render(renderer, NULL, &image, &image, 0),
      lacquer_renderer_forget_history(NULL, 0),
      lacquer_filters_create(device, NULL, &no_filters),
      lacquer_filters_add(NULL, "a.wgsl", NULL),
      lacquer_filters_render(NULL, "none", &image, &image, 0, NULL),
      lacquer_filters_record(NULL, NULL, "none", NULL, NULL, NULL),
      lacquer_filters_render_morph(NULL, "crossfade", &image, &image, 0, &image, NULL),
      lacquer_filters_record_morph(NULL, NULL, "crossfade", NULL, NULL, 0, NULL, NULL),
      lacquer_volumes_create(NULL, &no_volumes),
      lacquer_volumes_load(library, "a.scene.toml", &no_volumes, NULL),
      lacquer_volumes_set(NULL, NULL),
      lacquer_volumes_remove(NULL, 1),
      lacquer_volumes_resolve(NULL, stack, NULL, NULL),
      lacquer_watcher_create(NULL, &no_watcher),
      lacquer_watcher_poll_stack(NULL, stack, 0, &reload),
      lacquer_watcher_poll_filters(NULL, NULL, 0, &reload),
      lacquer_watcher_poll_volumes(NULL, NULL, 0, &reload),
  };
  for (size_t i = 0; i < LACQUER_COUNT(errors); ++i) FAILS(BAD_VALUE, errors[i]);
  CHECK(!no_device && !no_library && !no_renderer && !no_filters && !no_volumes && !no_watcher && !no_stack);
  CHECK(has_value(stack, entry, "intensity", 1));
  lacquer_stack_destroy(NULL);
  lacquer_stack_destroy(stack);
}

static void outlives_what_it_was_made_from(void) {
  LacquerStack* stack = new_stack();
  lacquer_library_destroy(library);
  lacquer_device_destroy(device);
  OK(lacquer_stack_add(stack, "invert", NULL));
  CHECK(draws(stack, -1, 1));
  lacquer_renderer_destroy(renderer);
  lacquer_stack_destroy(stack);
}

int main(void) {
  char folder[] = "/tmp/lacquer-c-XXXXXX";
  if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir("modules", 0700) != 0) return perror(folder), 1;
  first = pattern(1);
  second = pattern(2);
  CHECK(lacquer_api_abi() == LACQUER_API_ABI);
  OK(lacquer_device_create(0, &device));
  OK(lacquer_library_create(&(LacquerLibraryDesc){(const char*[]){"modules"}, 1, read_image, &second}, &library));
  OK(lacquer_renderer_create(device, 0, &renderer));

  lists_effects_and_parameters();
  runs_values_weights_and_switches();
  adds_specs_source_and_looks();
  converts_formats();
  takes_images_from_memory_and_the_callback();
  places_errors();
  filters_and_morphs_pixels();
  works_on_the_hosts_device();
  blends_volumes();
  reloads_files();
  refuses_bad_arguments();
  outlives_what_it_was_made_from();

  const char* const made[] = {"modules/half.wgsl", "modules",  "a.look.toml", "b.look.toml",
                              "a.scene.toml",      "dim.wgsl", "tint.wgsl",   folder};
  for (size_t i = 0; i < LACQUER_COUNT(made); ++i) CHECK(remove(made[i]) == 0);
  printf("%d checks failed\n", failures);
  return failures > 0;
}
