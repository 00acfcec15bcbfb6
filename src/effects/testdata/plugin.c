// The tests build this in many ways, each with some of these defined.

#include <lacquer/plugin.h>
#include <stdio.h>

#ifndef MEMBERS
#define MEMBERS "glow: vec3f, amount: f32, count: i32, total: f32"
#endif
#ifndef LEVEL
#define LEVEL 0.5
#endif
#ifndef LEVEL_TYPE
#define LEVEL_TYPE float
#endif
#ifndef FLAGS
#define FLAGS 0
#endif
#ifndef NAME
#define NAME "counter"
#endif
#ifdef ABI
#undef LACQUER_PLUGIN_ABI
#define LACQUER_PLUGIN_ABI ABI
#endif

typedef struct Settings {
#ifdef EXTRA
  float extra;
#endif
#ifdef PADDED
  float padding[3];
#endif
  float tint[3];
  LEVEL_TYPE level;
  int32_t frames;
  float elapsed;
#ifdef UNLISTED
  float unlisted[4];
#endif
} Settings;

static const LacquerField fields[] = {
#ifdef EXTRA
    {LACQUER_MEMBER(Settings, extra), LACQUER_FLOAT, {7}, 0, 0, 0, 0, NULL},
#endif
    {LACQUER_MEMBER(Settings, tint), LACQUER_RGB, {1, 0.5, 0.25}, 0, 0, 0, 0, NULL},
    {LACQUER_MEMBER(Settings, level), LACQUER_FLOAT, {LEVEL}, 0, 2, 0.125, 0, "How much"},
    {LACQUER_MEMBER(Settings, frames), LACQUER_INT, {0}, 0, 0, 0, LACQUER_HIDDEN, NULL},
    {LACQUER_MEMBER(Settings, elapsed), LACQUER_FLOAT, {0}, 0, 0, 0, LACQUER_HIDDEN, NULL},
};

#ifdef MISSPELT
void no_such_function(void);
#endif

static void update(void* data, const LacquerFrame* frame) {
  Settings* settings = (Settings*)data;
  settings->frames += 1;
  settings->elapsed += (float)frame->delta;
#ifdef MISSPELT
  no_such_function();
#endif
}

#ifdef MARK
__attribute__((constructor)) static void mark(void) { fclose(fopen(MARK, "w")); }
#endif

static const char wgsl[] = "struct S { " MEMBERS
                           " }\n"
                           "@group(0) @binding(2) var<uniform> s: S;\n"
                           "@fragment fn fragment() -> @location(0) vec4f {\n"
                           "  return vec4f(s.glow.b, s.amount, f32(s.count), s.total);\n"
                           "}";

static const LacquerEffect effects[] = {
    {NAME, "Counts frames.", wgsl, LACQUER_HDR_POST, -4, LACQUER_SETTINGS(Settings, fields), update, FLAGS},
#ifdef SECOND
    {"white", NULL, "@fragment fn fragment() -> @location(0) vec4f { return vec4f(1); }", LACQUER_OVERLAY, 0,
     LACQUER_NO_SETTINGS, NULL, 0},
#endif
};

#ifndef NO_ENTRY
LACQUER_PLUGIN(effects)
#endif
