// @filter alpha=straight Blends toward the browns of an old print.
// @param amount float 1 0 1 How far
// @identity amount=0
#import lacquer::filter::sample_source

/// From Filter Effects Module Level 1. Each line makes one channel.
const toning = mat3x3f(
    0.393, 0.769, 0.189,
    0.349, 0.686, 0.168,
    0.272, 0.534, 0.131,
);

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = sample_source(uv);
    return vec4(mix(color.rgb, color.rgb * toning, amount), color.a);
}
