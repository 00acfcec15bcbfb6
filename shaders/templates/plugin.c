// A Lacquer plugin. It builds as C or as C++:
//   cc -shared -fPIC -O2 my_effect.c -o my_effect.so -lm

#include <math.h>

#include "lacquer_plugin.h"

// The same members as the shader's struct, in the same order.
typedef struct Settings {
  float tint[3];
  float strength;
  float speed;
  float sweep;
} Settings;

static const LacquerField fields[] = {
    // Member, type, default, minimum, maximum, step, flags, description.
    {LACQUER_MEMBER(Settings, tint), LACQUER_RGB, {1.0, 0.32, 0.11}, 0, 0, 0, 0, "The colour of the light"},
    {LACQUER_MEMBER(Settings, strength), LACQUER_FLOAT, {0.8}, 0, 1, 0.01, 0, "How much of the tint shows"},
    {LACQUER_MEMBER(Settings, speed), LACQUER_FLOAT, {0.25}, 0, 4, 0.05, 0, "Sweeps in each second"},
    {LACQUER_MEMBER(Settings, sweep), LACQUER_FLOAT, {0}, 0, 1, 0, LACQUER_HIDDEN, "Where the band is"},
};

static const char wgsl[] =
    "struct Settings { tint: vec3f, strength: f32, speed: f32, sweep: f32 }\n"
    "\n"
    "@group(0) @binding(0) var source: texture_2d<f32>;\n"
    "@group(0) @binding(1) var source_sampler: sampler;\n"
    "@group(0) @binding(2) var<uniform> settings: Settings;\n"
    "\n"
    "@fragment\n"
    "fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
    "    let color = textureSample(source, source_sampler, uv);\n"
    "    let band = 1.0 - smoothstep(0.0, 0.4, abs(uv.x - settings.sweep));\n"
    "    return vec4(mix(color.rgb, color.rgb * settings.tint, settings.strength * band), color.a);\n"
    "}\n";

// Runs before each frame. To build on the frame before, add up frame->delta, and drop LACQUER_STATELESS below.
static void update(void* data, const LacquerFrame* frame) {
  Settings* settings = (Settings*)data;
  settings->sweep = (float)(0.5 + 0.5 * sin(6.283185307179586 * settings->speed * frame->time));
}

static const LacquerEffect effects[] = {
    // Name, description, shader, phase, order, settings, update, flags.
    {"my_effect", "Sweeps a band of tint across the picture.", wgsl, LACQUER_LDR_POST, 0,
     LACQUER_SETTINGS(Settings, fields), update, LACQUER_STATELESS},
};

LACQUER_PLUGIN(effects)
