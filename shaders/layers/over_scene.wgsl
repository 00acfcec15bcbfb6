// Puts the finished, premultiplied picture of all layers over an opaque scene.

@group(0) @binding(0) var layers: texture_2d<f32>;
@group(0) @binding(1) var scene: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let above = textureLoad(layers, vec2i(position.xy), 0);
    return vec4(above.rgb + textureLoad(scene, vec2i(position.xy), 0).rgb * (1.0 - above.a), 1.0);
}
