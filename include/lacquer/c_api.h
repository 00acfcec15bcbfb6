// Lacquer's interface for C99 and for other languages: stacks, filters and volumes. Link lacquer::c, or load
// liblacquer_c. docs/c-api.md shows it in use.
//
// - A function that can fail gives null, or an error for you to free. It has then written none of its results.
// - A null pointer is refused, unless a comment allows it or it is an array of no elements.
// - Strings are UTF-8. What you pass is copied, and need only last for the call.
// - Handles keep what they were made from, so they can be destroyed in any order. To destroy null does nothing.
// - A library and all that is made from it are for one thread at a time.

#pragma once

#include "plugin.h"  // For phases, LACQUER_HIDDEN and LACQUER_COUNT.

/// Goes up with any change to the layout or meaning of what follows.
#define LACQUER_API_ABI 1

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): C has no `using`.

/// The LACQUER_API_ABI that the library was built with.
uint32_t lacquer_api_abi(void);

// Errors

enum {
  LACQUER_ERROR_IO = 1,          ///< A file cannot be read.
  LACQUER_ERROR_SYNTAX,          ///< Text does not follow its grammar, or a file is damaged.
  LACQUER_ERROR_TYPE,            ///< A shader breaks a rule of its language.
  LACQUER_ERROR_UNKNOWN_NAME,    ///< An identifier, key or id that means nothing there.
  LACQUER_ERROR_IMPORT,          ///< A module is missing, or imports form a cycle.
  LACQUER_ERROR_CONTRACT,        ///< A valid shader with the wrong bindings, entry point or annotations.
  LACQUER_ERROR_UNKNOWN_EFFECT,  ///< No effect or filter has that name.
  LACQUER_ERROR_UNKNOWN_PARAM,   ///< The effect has no such parameter.
  LACQUER_ERROR_BAD_VALUE,       ///< A value of the wrong type, or an argument that is null or makes no sense.
  LACQUER_ERROR_LIMIT,           ///< Input past a limit, or no memory left.
  LACQUER_ERROR_UNSUPPORTED,     ///< Valid, but not something that Lacquer or this device can do.
  LACQUER_ERROR_DEVICE,          ///< The GPU or its driver failed.
  LACQUER_ERROR_INTERNAL = 100   ///< Anything else, such as a thread that cannot be started.
};

/// Its strings are never null, and last as long as it does.
typedef struct LacquerError {
  uint32_t code;
  const char* message;
  const char* hint;  ///< What to try. May be empty.
  const char* file;  ///< Empty if no file is at fault.
  int32_t line;      ///< From 1; 0 if the whole file is meant.
  int32_t column;    ///< From 1, in code points.
  const char* text;  ///< All of it, with the line at fault, as the command line prints it.
} LacquerError;

/// Takes null too.
void lacquer_error_free(LacquerError* error);

// Pictures

enum { LACQUER_RGBA8, LACQUER_RGBA16F, LACQUER_RGBA32F };
/// What a picture's numbers mean. The usual space is linear light for floats, and sRGB for other formats.
enum { LACQUER_USUAL_SPACE, LACQUER_LINEAR, LACQUER_SRGB };
enum { LACQUER_STRAIGHT, LACQUER_PREMULTIPLIED };

/// Pixels in your memory: rows from the top, with no padding.
typedef struct LacquerImage {
  void* pixels;
  size_t bytes;  ///< Must be what the size and format make.
  uint32_t width;
  uint32_t height;
  uint32_t format;
  uint32_t space;
  uint32_t alpha;
} LacquerImage;

// A pointer to each is the handle of webgpu.h, which this header can then do without.
struct WGPUAdapterImpl;
struct WGPUCommandEncoderImpl;
struct WGPUDeviceImpl;
struct WGPUTextureImpl;
struct WGPUTextureViewImpl;

/// A two-dimensional texture, not multisampled. A source needs TextureBinding, and a target RenderAttachment.
typedef struct LacquerTexture {
  struct WGPUTextureImpl* texture;
  struct WGPUTextureViewImpl* view;  ///< Of all of it.
  uint32_t view_format;              ///< A WGPUTextureFormat, or 0 for the texture's own.
  uint32_t space;
  uint32_t alpha;
  uint32_t opaque;  ///< 1 promises that a source's alpha is 1 everywhere, which can save a pass.
} LacquerTexture;

// Devices

typedef struct LacquerDevice LacquerDevice;

/// A device's flags.
enum {
  LACQUER_SOFTWARE = 1  ///< Use the software adapter even if there is a GPU.
};

/// Opens the fastest GPU, or the software adapter if there is none.
LacquerError* lacquer_device_create(uint32_t flags, LacquerDevice** device);
/// Works on the host's device, which must come from the same wgpu-native library, and holds a reference to it.
LacquerError* lacquer_device_borrow(struct WGPUDeviceImpl* handle, struct WGPUAdapterImpl* adapter,
                                    LacquerDevice** device);
void lacquer_device_destroy(LacquerDevice* device);
/// Each result lasts as long as the device.
LacquerError* lacquer_device_handle(const LacquerDevice* device, struct WGPUDeviceImpl** handle);
LacquerError* lacquer_device_adapter_name(const LacquerDevice* device, const char** name);

// Libraries find effects and images, and read each of them once.

typedef struct LacquerLibrary LacquerLibrary;

typedef struct LacquerLibraryDesc {
  const char* const* import_folders;  ///< Where `#import` looks, after the built-in modules and the file's folder.
  size_t import_folder_count;
  /// Null, or reads a file that an image parameter names: it fills `image` and gives 1, or gives 0. The pixels stay
  /// yours. Keep them until it is called again, or the function that called it returns. It must not throw.
  uint32_t (*read_image)(void* user, const char* path, LacquerImage* image);
  void* user;  ///< Must last as long as the library and all that is made from it.
} LacquerLibraryDesc;

typedef struct LacquerParamInfo {
  const char* name;
  const char* type;  ///< As `@param` spells it: "float", "color", "image"...
  const char* description;
  const double* default_value;
  size_t count;  ///< Of its numbers. An image has none.
  double min;    ///< The ends of a slider, unless they are equal. They do not limit the value.
  double max;
  double step;                 ///< 0 for none.
  uint32_t flags;              ///< LACQUER_HIDDEN, or 0.
  const char* const* options;  ///< Names for an integer's values 0, 1, 2...
  size_t option_count;
} LacquerParamInfo;

typedef struct LacquerEffectInfo {
  const char* name;
  const char* description;
  int32_t phase;
  const LacquerParamInfo* params;
  size_t param_count;
} LacquerEffectInfo;

/// `desc` may be null.
LacquerError* lacquer_library_create(const LacquerLibraryDesc* desc, LacquerLibrary** library);
void lacquer_library_destroy(LacquerLibrary* library);
/// Makes WGSL text an effect. It takes the place of any other of that name.
LacquerError* lacquer_library_add(LacquerLibrary* library, const char* name, const char* wgsl);
/// The names of its effects, sorted. They last until the next call of this function for the library, or its end.
LacquerError* lacquer_library_names(LacquerLibrary* library, const char* const** names, size_t* count);
/// `use` is a name or a shader's path. The result lasts until the next call of this function for the library, or its
/// end.
LacquerError* lacquer_library_describe(LacquerLibrary* library, const char* use, const LacquerEffectInfo** info);

// Stacks are effects and their values, as plain data. An entry is known by an id, which no other entry ever gets.

typedef struct LacquerStack LacquerStack;

typedef struct LacquerEntryInfo {
  uint64_t id;
  const char* effect;
  int32_t phase;  ///< In which it runs.
  float weight;
  uint32_t enabled;
} LacquerEntryInfo;

LacquerError* lacquer_stack_create(const LacquerLibrary* library, LacquerStack** stack);
void lacquer_stack_destroy(LacquerStack* stack);
/// These append to the list, which runs in the order written. `entry` may be null. `use` is a name or a shader's path,
LacquerError* lacquer_stack_add(LacquerStack* stack, const char* use, uint64_t* entry);
/// `spec` is the command line's form, such as "vignette:intensity=0.8,weight=0.5",
LacquerError* lacquer_stack_add_spec(LacquerStack* stack, const char* spec, uint64_t* entry);
/// and `wgsl` joins the library, as by lacquer_library_add.
LacquerError* lacquer_stack_add_source(LacquerStack* stack, const char* name, const char* wgsl, uint64_t* entry);
/// Appends the entries of a `*.look.toml`: all of them, or none.
LacquerError* lacquer_stack_add_look(LacquerStack* stack, const char* path);
LacquerError* lacquer_stack_remove(LacquerStack* stack, uint64_t entry);
/// In the order that they run. They last until the next call of this function for the stack, or its end.
LacquerError* lacquer_stack_entries(LacquerStack* stack, const LacquerEntryInfo** entries, size_t* count);

LacquerError* lacquer_stack_set(LacquerStack* stack, uint64_t entry, const char* param, const double* numbers,
                                size_t count);
/// Such as "0.5", "45deg", "#ff8800", an option, or an image's path.
LacquerError* lacquer_stack_set_text(LacquerStack* stack, uint64_t entry, const char* param, const char* text);
LacquerError* lacquer_stack_set_image(LacquerStack* stack, uint64_t entry, const char* param,
                                      const LacquerImage* image);
/// From 0 to 1: how much of the effect shows over its own input.
LacquerError* lacquer_stack_set_weight(LacquerStack* stack, uint64_t entry, float weight);
LacquerError* lacquer_stack_set_enabled(LacquerStack* stack, uint64_t entry, uint32_t enabled);

/// Numbers, or else text.
typedef struct LacquerValue {
  const double* numbers;
  size_t count;
  const char* text;  ///< Counts only if there are no numbers.
} LacquerValue;

/// Numbers, or an image's path. They last until the next call of this function for the stack, or its end.
LacquerError* lacquer_stack_get(LacquerStack* stack, uint64_t entry, const char* param, LacquerValue* value);

// Renderers run stacks on a device.

typedef struct LacquerRenderer LacquerRenderer;

/// A renderer's flags.
enum {
  LACQUER_OFFLINE = 1  ///< Records wait for compiles. Otherwise they use the passes that are ready.
};

/// What a renderer of yours knows of its picture, for effects that ask. docs/embedding.md gives the formats.
typedef struct LacquerSceneBuffers {
  float view_from_world[16];              ///< Column by column.
  float clip_from_view[16];               ///< Without the jitter.
  const float* previous_clip_from_world;  ///< 16 numbers, or null if the camera has not moved.
  float jitter[2];                        ///< In pixels, to the right and down.
  LacquerTexture depth;                   ///< Each of these six may be all zeros.
  LacquerTexture normals;
  LacquerTexture motion;
  LacquerTexture ambient;
  LacquerTexture reflected;
  LacquerTexture reflectance;
  const float* to_sun;    ///< A unit vector in world space, or null for straight up.
  const float* sunlight;  ///< Its irradiance in red, green and blue, or null for 3 of each.
} LacquerSceneBuffers;

typedef struct LacquerPhases {
  int32_t first;
  int32_t last;
} LacquerPhases;

typedef struct LacquerRecordDesc {
  LacquerTexture source;             ///< Effects run at its size.
  LacquerTexture target;             ///< Another texture, all of which is overwritten.
  double time;                       ///< In seconds.
  uint32_t view;                     ///< A number for each camera, which has its own textures and history.
  const LacquerPhases* phases;       ///< Null for all.
  const LacquerSceneBuffers* scene;  ///< May be null.
} LacquerRecordDesc;

/// What a frame was drawn with.
enum {
  LACQUER_PLANNED,  ///< The fewest passes.
  LACQUER_UNFUSED,  ///< The same picture by more passes, while the fused ones compile.
  LACQUER_STALE     ///< The stack as it last ran, while a new effect compiles or because it does not.
};

typedef struct LacquerReport {
  uint32_t state;
  uint32_t passes;
  /// Null, or why the device refused the stack. It is the renderer's, and lasts until its next record or its end.
  const LacquerError* error;
} LacquerReport;

LacquerError* lacquer_renderer_create(const LacquerDevice* device, uint32_t flags, LacquerRenderer** renderer);
void lacquer_renderer_destroy(LacquerRenderer* renderer);
/// Records into your encoder, outside any pass. Submit at least once in 64 records of a view. `report` may be null.
LacquerError* lacquer_renderer_record(LacquerRenderer* renderer, struct WGPUCommandEncoderImpl* encoder,
                                      const LacquerStack* stack, const LacquerRecordDesc* desc, LacquerReport* report);
/// For load time: waits until records like this one need no compile.
LacquerError* lacquer_renderer_prepare(LacquerRenderer* renderer, const LacquerStack* stack,
                                       const LacquerRecordDesc* desc);
/// Waits, and fills the pixels of `result`, which has the size of `source`. They may be the source's own.
LacquerError* lacquer_renderer_render(LacquerRenderer* renderer, const LacquerStack* stack, const LacquerImage* source,
                                      const LacquerImage* result, double time);
/// For a cut: effects that remember earlier frames of the view start afresh. View 0 is also that of `render`.
LacquerError* lacquer_renderer_forget_history(LacquerRenderer* renderer, uint32_t view);

// Filters and morphs. A chain is CSS, such as "blur(4px) invert(1)", or JSON. A morph is a spec, such as
// "linearWipe:angle=90". The first use of each waits for its compile. Other values need none, as a rule.

typedef struct LacquerFilters LacquerFilters;

typedef struct LacquerFilterRun {
  double time;   ///< In seconds.
  double scale;  ///< The picture's pixels for each logical one.
} LacquerFilterRun;

/// What lies beyond an image's edges, for a filter that reaches there.
enum { LACQUER_TRANSPARENT_EDGES, LACQUER_EXTEND_EDGES };

LacquerError* lacquer_filters_create(const LacquerDevice* device, const LacquerLibrary* library,
                                     LacquerFilters** filters);
void lacquer_filters_destroy(LacquerFilters* filters);
/// Lets chains or morphs name a shader of yours. `name` may be null, for that of the file without its extension.
LacquerError* lacquer_filters_add(LacquerFilters* filters, const char* use, const char* name);

/// In these four `run` may be null, for time 0 and scale 1. `result` is as for lacquer_renderer_render.
LacquerError* lacquer_filters_render(LacquerFilters* filters, const char* chain, const LacquerImage* source,
                                     const LacquerImage* result, uint32_t edges, const LacquerFilterRun* run);
/// The source's edges are extended. Submit at least once in 64 records.
LacquerError* lacquer_filters_record(LacquerFilters* filters, struct WGPUCommandEncoderImpl* encoder, const char* chain,
                                     const LacquerTexture* source, const LacquerTexture* target,
                                     const LacquerFilterRun* run);
/// `progress` goes from 0 to 1. `from` is stretched to the size of `to`, which `result` has too.
LacquerError* lacquer_filters_render_morph(LacquerFilters* filters, const char* morph, const LacquerImage* from,
                                           const LacquerImage* to, double progress, const LacquerImage* result,
                                           const LacquerFilterRun* run);
LacquerError* lacquer_filters_record_morph(LacquerFilters* filters, struct WGPUCommandEncoderImpl* encoder,
                                           const char* morph, const LacquerTexture* from, const LacquerTexture* to,
                                           double progress, const LacquerTexture* target, const LacquerFilterRun* run);

// Volumes give parts of the world looks of their own. They need no device.

typedef struct LacquerVolumes LacquerVolumes;

typedef struct LacquerSetting {
  const char* param;
  LacquerValue value;
} LacquerSetting;

/// What a volume says of one effect. All that it leaves out is inherited.
typedef struct LacquerOverride {
  const char* use;
  const LacquerSetting* settings;
  size_t setting_count;
  const float* weight;  ///< May be null.
  uint32_t disabled;    ///< 1 fades the effect out.
} LacquerOverride;

enum { LACQUER_BOX, LACQUER_SPHERE };

typedef struct LacquerVolume {
  uint64_t id;  ///< Yours to choose. Of two volumes of one priority, the higher id wins.
  uint32_t shape;
  float position[3];
  float rotation[3];      ///< In degrees, about the world's x, then its y, then its z.
  float half_extents[3];  ///< Of a box, in world units.
  float radius;           ///< Of a sphere.
  int32_t priority;
  float blend_distance;  ///< From the surface inward, over which the weight rises from 0 to 1.
  const char* profile;   ///< Null, or the path of a look whose entries come before `effects`.
  const LacquerOverride* effects;
  size_t effect_count;
} LacquerVolume;

typedef struct LacquerContributor {
  uint64_t id;
  float weight;
} LacquerContributor;

LacquerError* lacquer_volumes_create(const LacquerLibrary* library, LacquerVolumes** volumes);
/// Makes both from the `[[volume]]` and `[[effect]]` tables of a TOML file, such as a scene.
LacquerError* lacquer_volumes_load(const LacquerLibrary* library, const char* path, LacquerVolumes** volumes,
                                   LacquerStack** look);
void lacquer_volumes_destroy(LacquerVolumes* volumes);
/// Adds the volume, or replaces the one with its id.
LacquerError* lacquer_volumes_set(LacquerVolumes* volumes, const LacquerVolume* volume);
LacquerError* lacquer_volumes_remove(LacquerVolumes* volumes, uint64_t id);
/// Makes `result` the look with the volumes around `camera` blended over it. Keep one such stack for each camera: its
/// entries then keep their ids and history.
LacquerError* lacquer_volumes_resolve(const LacquerVolumes* volumes, const LacquerStack* look, const float camera[3],
                                      LacquerStack* result);
/// The volumes that the last resolve into the stack applied, in order. They last until the next, or the stack's end.
LacquerError* lacquer_stack_contributors(const LacquerStack* stack, const LacquerContributor** contributors,
                                         size_t* count);

// Watchers follow changes to the shaders, imports, looks and images that a library has read. They have no thread.

typedef struct LacquerWatcher LacquerWatcher;

typedef struct LacquerReload {
  uint32_t changed;
  /// What is still wrong; for each, the last good version stays. They are the watcher's, and last until its next poll
  /// or its end.
  const LacquerError* errors;
  size_t error_count;
} LacquerReload;

LacquerError* lacquer_watcher_create(const LacquerLibrary* library, LacquerWatcher** watcher);
void lacquer_watcher_destroy(LacquerWatcher* watcher);
/// Call one in each frame for each user of the library. It waits up to `milliseconds` for something to tell.
LacquerError* lacquer_watcher_poll_stack(LacquerWatcher* watcher, LacquerStack* stack, uint32_t milliseconds,
                                         LacquerReload* reload);
LacquerError* lacquer_watcher_poll_filters(LacquerWatcher* watcher, LacquerFilters* filters, uint32_t milliseconds,
                                           LacquerReload* reload);
LacquerError* lacquer_watcher_poll_volumes(LacquerWatcher* watcher, LacquerVolumes* volumes, uint32_t milliseconds,
                                           LacquerReload* reload);

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}
#endif
