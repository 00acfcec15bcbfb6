// Lacquer's native plugin interface, for C99 and C++. A plugin needs this one header, and links nothing of Lacquer's.

#pragma once

#include <stddef.h>
#include <stdint.h>

/// Goes up with any change to the layout or meaning of what follows. A plugin built for another is refused.
#define LACQUER_PLUGIN_ABI 1

// NOLINTBEGIN(modernize-use-using): C has no `using`.

/// The type of a field: in C, and in WGSL.
enum {
  LACQUER_FLOAT,  ///< float; f32
  LACQUER_INT,    ///< int32_t; i32
  LACQUER_UINT,   ///< uint32_t; u32
  LACQUER_BOOL,   ///< uint32_t, 0 or 1; u32
  LACQUER_VEC2,   ///< float[2]; vec2f, which starts at a multiple of 8 bytes
  LACQUER_VEC3,   ///< float[3]; vec3f, at a multiple of 16
  LACQUER_VEC4,   ///< float[4]; vec4f, at a multiple of 16
  LACQUER_RGB,    ///< As LACQUER_VEC3, but a colour in the effect's space
  LACQUER_RGBA    ///< As LACQUER_VEC4, likewise
};

/// Where in the frame an effect runs.
enum { LACQUER_GI = -2, LACQUER_HDR_POST, LACQUER_LDR_POST, LACQUER_OVERLAY };

/// A field's flags.
enum {
  LACQUER_HIDDEN = 1  ///< Can be set, but has no control in an inspector.
};

/// An effect's flags.
enum {
  /// Its update starts from the user's values in every frame, with a delta of 0. Any frame can then be drawn alone.
  LACQUER_STATELESS = 1
};

/// One number or vector of an effect's settings.
typedef struct LacquerField {
  const char* name;  ///< What users call it. LACQUER_MEMBER gives this, the offset and the size.
  size_t offset;
  size_t size;
  uint32_t type;
  double default_value[4];
  double min;  ///< The ends of a slider, unless they are equal. They do not limit the value.
  double max;
  double step;  ///< 0 for none.
  uint32_t flags;
  const char* description;  ///< May be null.
} LacquerField;

typedef struct LacquerFrame {
  double time;   ///< In seconds.
  double delta;  ///< Since this entry's last frame: 0 in its first, and never negative.
} LacquerFrame;

typedef struct LacquerEffect {
  const char* name;         ///< Letters, digits, `_` and `-`.
  const char* description;  ///< May be null.
  const char* wgsl;         ///< Its settings struct has the same members in the same order, under any names.
  int32_t phase;
  int32_t order;         ///< Lower runs first, among the effects of a phase that are not in a list.
  size_t settings_size;  ///< LACQUER_SETTINGS gives this, the fields and their count.
  const LacquerField* fields;
  size_t field_count;
  /// Null, or called before each frame for each active entry, on the thread that records. What it changes in the
  /// settings is there again in the next frame, unless the user has changed that field. It must not throw.
  void (*update)(void* settings, const LacquerFrame* frame);
  uint32_t flags;
} LacquerEffect;

typedef struct LacquerPlugin {
  uint32_t abi;  ///< Comes first in every version.
  const LacquerEffect* effects;
  size_t effect_count;
} LacquerPlugin;

// NOLINTEND(modernize-use-using)

#define LACQUER_COUNT(array) (sizeof(array) / sizeof((array)[0]))
/// `member` may be nested, as in `light.color` or `weights[2]`.
#define LACQUER_MEMBER(Struct, member) #member, offsetof(Struct, member), sizeof(((Struct*)0)->member)
#define LACQUER_SETTINGS(Struct, fields) sizeof(Struct), fields, LACQUER_COUNT(fields)
#define LACQUER_NO_SETTINGS 0, NULL, 0

#ifdef __cplusplus
#define LACQUER_LINKAGE extern "C"
#else
#define LACQUER_LINKAGE
#endif
#ifdef _WIN32
#define LACQUER_EXPORT LACQUER_LINKAGE __declspec(dllexport)
#else
#define LACQUER_EXPORT LACQUER_LINKAGE __attribute__((visibility("default")))
#endif

/// Defines the one function that Lacquer looks for, from an array of LacquerEffect.
#define LACQUER_PLUGIN(effects)                                                                \
  LACQUER_EXPORT const LacquerPlugin* lacquer_plugin(void) {                                   \
    static const LacquerPlugin plugin = {LACQUER_PLUGIN_ABI, effects, LACQUER_COUNT(effects)}; \
    return &plugin;                                                                            \
  }
