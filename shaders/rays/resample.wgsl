// Fills one layer of `material_layers` from a material's texture.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var layer: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn resample(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2f(textureDimensions(layer));
    let shrinking = vec2f(textureDimensions(source)) / size;
    let level = log2(max(shrinking.x, shrinking.y));
    if all(vec2f(id.xy) < size) {
        textureStore(layer, id.xy, textureSampleLevel(source, source_sampler, (vec2f(id.xy) + 0.5) / size, level));
    }
}
