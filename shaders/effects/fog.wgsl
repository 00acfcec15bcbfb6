// @effect phase=gi order=500 Mist that thickens with distance and thins with height.
// @param density float 0.015 0 0.5 step=0.001 At `height`: light fades by a factor of e over 1 / density world units
// @param height float 0 -50 50 step=0.1 The level at which it has that density
// @param falloff float 0.25 0 2 step=0.01 It thins by a factor of e over 1 / falloff units upward. 0 is the same everywhere
// @param start float 0 0 100 step=0.1 The air is clear up to this distance
// @param color color 0.55 0.62 0.72 The light of the mist itself
// @param glow float 0.15 0 1 step=0.01 How much sunlight it scatters
// @param anisotropy float 0.7 0 0.95 step=0.01 How closely that glow gathers round the sun
// @param max_opacity float 1 0 1 step=0.01 The most that it hides
//
// @pass output when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::scene::has_depth
#import lacquer::screen_space::{SightLine, sight_line}
#import lacquer::sky::forward_phase

struct Settings {
    density: f32,
    height: f32,
    falloff: f32,
    start: f32,
    color: vec3f,
    glow: f32,
    anisotropy: f32,
    max_opacity: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

fn has_scene(size: vec2f) -> bool {
    return has_depth();
}

/// The integral of the density along the line. It is taken from the thicker end, so that nothing overflows.
fn optical_depth(line: SightLine) -> f32 {
    let begin = clamp(settings.start, 0.0, line.span);
    let exponents = -settings.falloff * (line.start.y - settings.height + line.direction.y * vec2(begin, line.span));
    let drop = abs(settings.falloff * line.direction.y) * (line.span - begin);
    let mean = select((1.0 - exp(-drop)) / drop, 1.0 - 0.5 * drop, drop < 0.01);
    return max(settings.density, 0.0) * (line.span - begin) * mean * exp(min(max(exponents.x, exponents.y), 30.0));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(source, vec2i(position.xy), 0);
    let line = sight_line(vec2i(position.xy));
    let opacity = saturate(settings.max_opacity) * (1.0 - exp(-optical_depth(line)));
    let phase = forward_phase(dot(line.direction, view.to_sun), clamp(settings.anisotropy, -0.98, 0.98));
    return vec4(mix(color.rgb, settings.color + max(settings.glow, 0.0) * phase * view.sunlight, opacity), color.a);
}
