// @effect sampler=linear alpha=premultiplied Ambient light, lanterns, fog and rain over a 2D scene.
// @param ambient color 1 1 1 The light that falls everywhere
// @param fog float 0 0 1 step=0.01 How much of the scene the thickest banks hide
// @param fog_color color 0.8 0.8 0.8 Under white light
// @param fog_size float 64 4 512 About the width of a bank, in world units
// @param wind vec2 4 0 How far the fog drifts in a second
// @param rain float 0 0 1 step=0.01 From none to a downpour
// @param rain_color color 1 1 1 0.5 Under white light
// @param rain_slant float 0.2 -1 1 step=0.01 How far a drop goes to the right as it falls by 1
// @param rain_speed float 4 0 16 step=0.1 A drop falls 48 world units so many times a second
// @param time float 0 hidden=true feed=time
// @param fallen float 0 hidden=true clock=true rate=rain_speed wrap=256
//
// Light and fog change slowly across the picture, so they are worked out in a small image. That leaves one sample and
// the rain for the full-size stage.
//
// @pass air entry=fill_air scale=0.25
#import lacquer::noise::{fractal_noise, random_bytes}

struct Lantern {
    /// Its position, and the reciprocals of its radii.
    place: vec4f,
    light: vec4f,
}

struct Settings {
    ambient: vec3f,
    fog: f32,
    fog_color: vec3f,
    fog_size: f32,
    rain_color: vec4f,
    wind: vec2f,
    rain: f32,
    rain_slant: f32,
    rain_speed: f32,
    time: f32,
    fallen: f32,
    // The renderer fills in the rest.
    _zoom: f32,
    /// The world's position at the top left corner, and how much of it is in view.
    _view: vec4f,
    _lantern_count: u32,
    _lanterns: array<Lantern, 64>,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var air: texture_2d<f32>;

/// Each cell of this size, in world units, has one drop or none.
const rain_cell = vec2(3.0, 48.0);

fn world_at(uv: vec2f) -> vec2f {
    return settings._view.xy + uv * settings._view.zw;
}

/// The light that arrives, and in alpha the fog's density.
@fragment
fn fill_air(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = world_at(uv);
    var light = settings.ambient;
    for (var i = 0u; i < settings._lantern_count; i++) {
        let away = (at - settings._lanterns[i].place.xy) * settings._lanterns[i].place.zw;
        // The inverse square of the distance to a lamp above the ground, eased to nothing at the radius.
        let reach = saturate(1.0 - dot(away, away));
        light += settings._lanterns[i].light.rgb * (reach * reach / (1.0 + 4.0 * dot(away, away)));
    }
    let bank = (at - settings.wind * settings.time) * vec2(1.0, 2.5) / max(settings.fog_size, 1e-3);
    return vec4(light, saturate(settings.fog) * smoothstep(0.35, 0.75, fractal_noise(bank)));
}

/// How much of the pixel a falling drop covers.
fn streak(at: vec2f) -> f32 {
    let across = (at.x - at.y * settings.rain_slant) * (1.0 / rain_cell.x);
    let column = floor(across);
    let down = at.y * (1.0 / rain_cell.y) - settings.fallen + fract(column * column * 0.618034);
    let row = floor(down);
    let drop = random_bytes(vec3(bitcast<u32>(column), bitcast<u32>(row + 0x1.8p23) & 255u, 0u));
    let aside = abs(across - column - 0.3 - 0.4 * drop.x) * rain_cell.x;
    let along = (down - row - 0.7 * drop.y) * 4.0;
    let cover = saturate(0.5 + (0.16 - aside) * settings._zoom) * saturate(along) * (0.4 + 0.6 * drop.z);
    return select(0.0, cover, along < 1.0 && drop.w < settings.rain);
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, linear, uv);
    let here = textureSample(air, linear, uv);
    let fogged = mix(color.rgb, settings.fog_color, here.a);
    return vec4(here.rgb * mix(fogged, settings.rain_color.rgb, settings.rain_color.a * streak(world_at(uv))), color.a);
}
