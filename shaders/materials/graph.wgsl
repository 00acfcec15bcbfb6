// What the material compiler calls, besides the nodes.
#import bevy_pbr::forward_io::VertexOutput
#import lacquer::surface::{Surface, SurfacePoint, from_tangent_space, plain_surface, point}

/// Stands for the material.
fn any_surface() -> Surface {
    return plain_surface();
}

struct MaterialOutput {
    @location(0) color_alpha: vec4f,
    @location(1) normal_roughness: vec4f,
    @location(2) emissive_metallic: vec4f,
}

/// The entry point of a material's stand-alone WGSL.
@fragment
fn fragment(in: VertexOutput) -> MaterialOutput {
    point = SurfacePoint(in.position, in.world_position.xyz, in.world_normal, in.world_tangent, in.uv, in.uv_b,
                         in.color, vec3(0.0), in.instance_index);
    let here = any_surface();
    return MaterialOutput(vec4(here.base_color, here.alpha), vec4(normalize(here.normal), here.roughness),
                          vec4(here.emissive, here.metallic));
}

fn vertex_color() -> vec4f {
    return point.color;
}

fn to_world(normal: vec3f) -> vec3f {
    return from_tangent_space(normal);
}

fn as_bool(value: f32) -> bool {
    return value > 0.5;
}

fn as_int(value: f32) -> i32 {
    return i32(round(value));
}

fn choose(a: vec4f, b: vec4f, use_a: bool) -> vec4f {
    return select(b, a, use_a);
}

// glTF's material.

fn uv_set(index: i32) -> vec2f {
    return select(point.uv_b, point.uv, index == 0);
}

/// As KHR_texture_transform has it.
fn transform_uv(uv: vec2f, offset: vec2f, scale: vec2f, rotation: f32) -> vec2f {
    return mat2x2(cos(rotation), -sin(rotation), sin(rotation), cos(rotation)) * (uv * scale) + offset;
}

fn sample_map(map: texture_2d<f32>, map_sampler: sampler, uv: vec2f) -> vec4f {
    return textureSample(map, map_sampler, uv);
}

/// A map with two channels has no blue, which then follows from the others.
fn mapped_normal(texel: vec4f, strength: f32) -> vec3f {
    let xy = texel.xy * 2.0 - 1.0;
    let z = select(texel.z * 2.0 - 1.0, sqrt(max(1.0 - dot(xy, xy), 1e-6)), texel.z == 0.0);
    return from_tangent_space(vec3(xy * strength, z));
}

fn mapped_occlusion(texel: vec4f, strength: f32) -> f32 {
    return mix(1.0, texel.r, strength);
}

// Terrain.

/// A terrain layer leaves its height here.
var<private> layer_height: f32;

// These stand for the layers, and for the weights that a painter gave them.
fn layer_0() -> Surface { return Surface(); }
fn layer_1() -> Surface { return Surface(); }
fn layer_2() -> Surface { return Surface(); }
fn layer_3() -> Surface { return Surface(); }
fn painted_weights() -> vec4f { return vec4(0.0); }

/// The vertex colour, which then no longer tints the layers.
fn take_vertex_color() -> vec4f {
    let color = point.color;
    point.color = vec4(1.0);
    return color;
}

/// The height of the layer that ran last. One that has none is half way up.
fn take_height() -> f32 {
    let height = layer_height;
    layer_height = 0.5;
    return saturate(height);
}

/// Only the layers that come near the highest show, so that sand fills the cracks between stones before it covers them
/// (Mishkinis, "Advanced Terrain Texture Splatting", 2013). They add up to 1.
fn sharpen(painted: vec4f, heights: vec4f) -> vec4f {
    const depth = 0.2;
    let total = dot(max(painted, vec4(0.0)), vec4(1.0));
    let weights = select(vec4(1.0, 0.0, 0.0, 0.0), max(painted, vec4(0.0)) / total, total > 1e-6);
    let levels = weights * (heights + 0.5);
    let top = max(max(levels.x, levels.y), max(levels.z, levels.w));
    let shown = max(levels - max(top - depth, 0.0), vec4(0.0));
    return shown / dot(shown, vec4(1.0));
}

/// Normals add as unit vectors, and attenuation distances as their reciprocals.
fn add_layer(sum: ptr<function, Surface>, layer: Surface, weight: f32) {
    if weight <= 0.0 {
        return;
    }
    sum.base_color += weight * layer.base_color;
    sum.alpha += weight * layer.alpha;
    sum.metallic += weight * layer.metallic;
    sum.roughness += weight * layer.roughness;
    sum.normal += weight * normalize(layer.normal);
    sum.emissive += weight * layer.emissive;
    sum.ao += weight * layer.ao;
    sum.reflectance += weight * layer.reflectance;
    sum.specular_transmission += weight * layer.specular_transmission;
    sum.diffuse_transmission += weight * layer.diffuse_transmission;
    sum.thickness += weight * layer.thickness;
    sum.ior += weight * layer.ior;
    sum.attenuation_distance += weight / max(layer.attenuation_distance, 1e-6);
    sum.attenuation_color += weight * layer.attenuation_color;
    sum.clearcoat += weight * layer.clearcoat;
    sum.clearcoat_roughness += weight * layer.clearcoat_roughness;
    sum.anisotropy_strength += weight * layer.anisotropy_strength;
    sum.anisotropy_rotation += weight * layer.anisotropy_rotation;
}

fn blended_surface() -> Surface {
    let color = point.color;
    let painted = painted_weights();
    layer_height = 0.5;
    let a = layer_0();
    let height_a = take_height();
    let b = layer_1();
    let height_b = take_height();
    let c = layer_2();
    let height_c = take_height();
    let d = layer_3();
    let weights = sharpen(painted, vec4(height_a, height_b, height_c, take_height()));
    point.color = color;

    var sum: Surface;
    add_layer(&sum, a, weights.x);
    add_layer(&sum, b, weights.y);
    add_layer(&sum, c, weights.z);
    add_layer(&sum, d, weights.w);
    sum.attenuation_distance = 1.0 / max(sum.attenuation_distance, 1e-37);
    return sum;
}
