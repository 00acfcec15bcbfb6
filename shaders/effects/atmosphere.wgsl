// @effect phase=gi order=300 sampler=linear A sky lit by the scene's sun, and the blue of distance on all else.
// @param haze float 1 0 10 step=0.1 Dust and droplets: 1 is a clear day
// @param intensity float 1 0 4 step=0.05 Scales the light of the air
// @param sun float 1 0 4 step=0.05 Scales the sun's disc
// @param scale float 1 0 1000 step=1 Metres to a world unit. More makes a small scene look vast
//
// The sky is worked out once into a small table (Hillaire, "A Scalable and Production Ready Sky and Atmosphere
// Rendering Technique", 2020), which is finest at the horizon.
//
// @pass table entry=tabulate size=64x128
// @pass output when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::scene::{has_depth, is_sky}
#import lacquer::screen_space::{depth_at, pixel_width, sight_line}
#import lacquer::shapes::{rotate, tau}
#import lacquer::sky::{scatter, sky_light, sun_disc}

struct Settings {
    haze: f32,
    intensity: f32,
    sun: f32,
    scale: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
// Across, the sine of half the bearing from the sun. Down, the signed root of the elevation.
@group(0) @binding(3) var table: texture_2d<f32>;

const table_size = vec2(64.0, 128.0);
/// In kilometres. The air has long since hidden anything farther.
const farthest = 300.0;

fn has_scene(size: vec2f) -> bool {
    return has_depth();
}

fn haze() -> f32 {
    return max(settings.haze, 0.0);
}

/// A unit vector over the ground. Straight up, any will do.
fn bearing_of(direction: vec3f) -> vec2f {
    return select(vec2(1.0, 0.0), normalize(direction.xz), dot(direction.xz, direction.xz) > 1e-12);
}

@fragment
fn tabulate(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = (position.xy - 0.5) / (table_size - 1.0) * vec2(1.0, 2.0) - vec2(0.0, 1.0);
    let half_turn = vec2(sqrt(saturate(1.0 - place.x * place.x)), place.x);
    let elevation = 0.25 * tau * place.y * abs(place.y);
    let level = rotate(rotate(bearing_of(view.to_sun), half_turn), half_turn) * abs(cos(elevation));
    let direction = vec3(level.x + 1e-6, sin(elevation), level.y);
    return finite(vec4(sky_light(direction, view.to_sun, view.sunlight, haze()), 1.0));
}

fn sky_toward(direction: vec3f) -> vec3f {
    let elevation = asin(clamp(direction.y, -1.0, 1.0)) / (0.25 * tau);
    let chord = distance(bearing_of(direction), bearing_of(view.to_sun));
    let place = vec2(chord, 1.0 + sign(elevation) * sqrt(abs(elevation)));
    return textureSampleLevel(table, linear, (0.5 * place * (table_size - 1.0) + 0.5) / table_size, 0.0).rgb;
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let line = sight_line(pixel);
    if is_sky(depth_at(pixel)) {
        let disc = sun_disc(line.direction, view.to_sun, view.sunlight, haze(), pixel_width(1.0));
        return finite(vec4(settings.intensity * sky_toward(line.direction) + settings.sun * disc, 1.0));
    }
    let kilometres = clamp(1e-3 * settings.scale * line.span, 0.0, farthest);
    let air = scatter(line.direction, kilometres, view.to_sun, view.sunlight, haze(), 2);
    return finite(vec4(color.rgb * air.through + settings.intensity * air.added, color.a));
}
