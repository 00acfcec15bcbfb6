// The passes of a scene that cover the screen, but test depth, blend or write a mip level, as effects cannot.
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::pbr::backdrop::backdrop
#import lacquer::pbr::buffers::{Colors, Prepass, motion_between}
#import lacquer::scene::view_ray
#import lacquer::surroundings::smooth_sampler

/// The irradiance of the sun whose disc is drawn; black for none.
@group(0) @binding(0) var<uniform> disc_light: vec3f;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var nearest_color: texture_2d<f32>;
@group(0) @binding(3) var weighted_sum: texture_2d<f32>;
@group(0) @binding(4) var coverage: texture_2d<f32>;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

/// One triangle, at the depth of the sky.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn sky_motion(in: Screen) -> Prepass {
    let ray = vec4(view_ray(in.uv), 0.0);
    return Prepass(vec4(0.0), select(motion_between(ray, ray), vec2(0.0), view.orthographic != 0.0));
}

@fragment
fn sky(in: Screen) -> Colors {
    var out: Colors;
    out.color = finite(vec4(backdrop(view_ray(in.uv), disc_light), 1.0));
    return out;
}

/// The next level of `source`. Its taps overlap their neighbours', so that the blur is round and does not flicker.
@fragment
fn halve(in: Screen) -> @location(0) vec4f {
    let reach = 0.75 / vec2f(textureDimensions(source));
    var sum = vec4(0.0);
    for (var i = 0; i < 4; i++) {
        let corner = vec2(f32(i % 2), f32(i / 2)) * 2.0 - 1.0;
        sum += textureSampleLevel(source, smooth_sampler, in.uv + corner * reach, 0.0);
    }
    return 0.25 * sum;
}

/// All the blended layers as one, premultiplied.
@fragment
fn composite(in: Screen) -> @location(0) vec4f {
    let texel = vec2i(in.pixel.xy);
    let nearest = textureLoad(nearest_color, texel, 0);
    let sum = finite(textureLoad(weighted_sum, texel, 0));
    let behind = vec4(sum.rgb / max(sum.a, 1e-7), 1.0) * textureLoad(coverage, texel, 0).r;
    return finite(nearest + (1.0 - nearest.a) * behind);
}

/// Blending gives it its share of the mean.
@fragment
fn accumulate(in: Screen) -> @location(0) vec4f {
    return textureLoad(source, vec2i(in.pixel.xy), 0);
}
