// @effect phase=gi order=400 Paints a panorama, or a gradient, wherever the scene shows nothing.
// @param intensity float 1 0 8 step=0.05 Scales its light
// @param rotation angle 0 -180 180 step=1 Turns the panorama about the vertical
// @param zenith color 0.12 0.27 0.62 The gradient straight up
// @param horizon color 0.66 0.75 0.85 The gradient at the horizon
// @param ground color 0.2 0.19 0.17 The gradient below it
// @image panorama A latitude-longitude picture, whose middle is towards -z
// @sampler around filter=linear wrap=repeat
//
// @pass output when=has_scene
#import lacquer::color::finite
#import lacquer::scene::{has_depth, is_sky, view_ray}
#import lacquer::screen_space::depth_at
#import lacquer::shapes::{ease, tau}

struct Settings {
    intensity: f32,
    rotation: f32,
    zenith: vec3f,
    horizon: vec3f,
    ground: vec3f,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var panorama: texture_2d<f32>;
@group(0) @binding(4) var around: sampler;

fn has_scene(size: vec2f) -> bool {
    return has_depth();
}

fn gradient(rise: f32) -> vec3f {
    let low = 1.0 - saturate(rise);
    return mix(mix(settings.zenith, settings.horizon, low * low * low * low), settings.ground, ease(0.0, 0.08, -rise));
}

fn panorama_toward(direction: vec3f) -> vec4f {
    let longitude = atan2(direction.x, -direction.z) + settings.rotation;
    let from_top = atan2(length(direction.xz), direction.y);
    // The sampler wraps both ways, but one pole must not show at the other.
    let margin = 0.5 / f32(textureDimensions(panorama).y);
    let uv = vec2(longitude / tau + 0.5, clamp(2.0 * from_top / tau, margin, 1.0 - margin));
    return textureSampleLevel(panorama, around, uv, 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    if !is_sky(depth_at(vec2i(position.xy))) {
        return textureLoad(source, vec2i(position.xy), 0);
    }
    let direction = view_ray(uv);
    let picture = finite(panorama_toward(direction));
    return finite(vec4(settings.intensity * mix(gradient(direction.y), picture.rgb, saturate(picture.a)), 1.0));
}
