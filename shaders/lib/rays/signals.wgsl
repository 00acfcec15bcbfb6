// The three kinds of noisy light that the denoiser keeps apart, since each has edges where the others have none.
#define_import_path lacquer::rays::signals
#import lacquer::rays::screen::{pack_light, unpack_light}

/// Each alpha is how far the colour is likely to be from the truth.
struct Signals {
    direct: vec4f,
    indirect: vec4f,
    specular: vec4f,
}

@group(2) @binding(10) var diffuse_signals: texture_2d<u32>;
@group(2) @binding(11) var specular_signal: texture_2d<u32>;
@group(2) @binding(12) var new_diffuse_signals: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(13) var new_specular_signal: texture_storage_2d<rg32uint, write>;

fn signals_at(pixel: vec2i) -> Signals {
    let diffuse = textureLoad(diffuse_signals, pixel, 0);
    return Signals(unpack_light(diffuse.xy), unpack_light(diffuse.zw), unpack_light(textureLoad(specular_signal, pixel, 0).xy));
}

fn store_signals(pixel: vec2i, signals: Signals) {
    textureStore(new_diffuse_signals, pixel, vec4(pack_light(signals.direct), pack_light(signals.indirect)));
    textureStore(new_specular_signal, pixel, vec4(pack_light(signals.specular), 0u, 0u));
}

/// How unlike the normals of two pixels may be, for them to share reflections. See `agreement`.
fn reflection_sharpness(roughness: f32) -> f32 {
    return 8.0 / (roughness * roughness + 0.01);
}

const direct_sharpness = 12.0;
const indirect_sharpness = 4.0;

/// One of the eight around a pixel.
fn neighbour(tap: i32) -> vec2i {
    let index = tap + tap / 4;
    return vec2(index % 3, index / 3) - 1;
}
