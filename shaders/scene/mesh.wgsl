// The passes that draw meshes. src/scene/forward/shaders.cpp links a material in, and defines MASK or BLEND for its
// coverage, UNLIT, and the names that lacquer::pbr::shading and lacquer::pbr::buffers ask about.
#import bevy_pbr::mesh_view_bindings::{Globals, view}
#import lacquer::code::ShaderUniforms
#import lacquer::color::{finite, luma}
#import lacquer::pbr::buffers::{Colors, Prepass, motion_between}
#import lacquer::pbr::shading::{Geometry, Shaded, shade, shading_normal}
#import lacquer::pbr::shadows::{shadow_threshold, shadow_tiles}
#import lacquer::scene::linear_depth
#import lacquer::surface::{Surface, SurfacePoint, plain_surface, point}

struct Instance {
    world_from_mesh: mat4x4f,
    previous: mat4x4f,
    cutoff: f32,
}

@group(0) @binding(0) var<storage, read> instances: array<Instance>;
@group(0) @binding(6) var<uniform> previous_globals: Globals;
@group(0) @binding(7) var<uniform> previous_uniforms: ShaderUniforms;
@group(0) @binding(8) var nearest_layer: texture_depth_2d;

// A material's code takes the place of these three. The last reads the two uniforms above in place of this frame's.
fn material_surface() -> Surface {
    return plain_surface();
}

fn material_offset() -> vec3f {
    return vec3(0.0);
}

fn previous_material_offset() -> vec3f {
    return vec3(0.0);
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    /// For each instance: its place in `instances`, and in `shadow_tiles`.
    @location(5) drawn: vec2u,
}

struct Varyings {
    @builtin(position) @invariant pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal_and_scale: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) previous: vec3f,
    @location(6) @interpolate(flat) origin_and_cutoff: vec4f,
    @location(7) @interpolate(flat) instance: u32,
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-37));
}

/// Sets `point` to the vertex, as it is before any offset.
fn place(in: Vertex, world: mat4x4f) {
    let largest = max(max(length(world[0].xyz), length(world[1].xyz)), max(length(world[2].xyz), 1e-30));
    let axes = mat3x3(world[0].xyz, world[1].xyz, world[2].xyz) * (1.0 / largest);
    // The cofactors turn normals as the inverse transpose does, and exist even for a mesh that is pressed flat.
    let cofactors = mat3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0.0);
    let position = (world * vec4(in.position, 1.0)).xyz;
    let normal = unit(cofactors * in.normal) * handedness;
    let tangent = vec4(unit(axes * in.tangent.xyz), in.tangent.w * handedness);
    point = SurfacePoint(vec4(0.0), position, normal, tangent, in.uvs.xy, in.uvs.zw, in.color, world[3].xyz, in.drawn.x);
}

fn project(in: Vertex, clip_from_world: mat4x4f) -> Varyings {
    let instance = instances[in.drawn.x];
    place(in, instance.previous);
    let previous = point.position + previous_material_offset();
    place(in, instance.world_from_mesh);
    let position = point.position + material_offset();
    let scale = length((instance.world_from_mesh * vec4(unit(in.normal), 0.0)).xyz);
    return Varyings(
        clip_from_world * vec4(position, 1.0),
        position,
        vec4(point.normal, scale),
        point.tangent,
        in.uvs,
        in.color,
        previous,
        vec4(point.origin, instance.cutoff),
        in.drawn.x,
    );
}

@vertex
fn from_camera(in: Vertex) -> Varyings {
    return project(in, view.clip_from_world);
}

@vertex
fn from_light(in: Vertex) -> Varyings {
    return project(in, shadow_tiles[in.drawn.y].clip_from_world);
}

/// It takes derivatives, so call it before anything can discard.
fn geometry_at(in: Varyings, front: bool) -> Geometry {
    let facet = unit(cross(unit(dpdy(in.position)), unit(dpdx(in.position))));
    return Geometry(facet, select(-1.0, 1.0, front), in.normal_and_scale.w);
}

/// Discards what a mask cuts away, and what is wholly clear.
fn surface_at(in: Varyings) -> Surface {
    let origin = in.origin_and_cutoff.xyz;
    point = SurfacePoint(in.pixel, in.position, in.normal_and_scale.xyz, in.tangent, in.uvs.xy, in.uvs.zw, in.color, origin, in.instance);
    var surface = material_surface();
#ifdef BLEND
    if !(surface.alpha > 0.0) {
        discard;
    }
    surface.alpha = min(surface.alpha, 1.0);
#else
#ifdef MASK
    if surface.alpha < in.origin_and_cutoff.w {
        discard;
    }
#endif
    surface.alpha = 1.0;
#endif
    return surface;
}

fn light_of(surface: Surface, geometry: Geometry) -> Shaded {
#ifdef UNLIT
    return Shaded(surface.base_color, vec3(0.0), vec3(0.0), vec3(0.0));
#else
    return shade(surface, geometry);
#endif
}

@fragment
fn shadow(in: Varyings) {
    let surface = surface_at(in);
    var opacity = surface.alpha;
#ifdef SPECULAR_TRANSMISSION
    // A pane passes nearly all. A solid gathers much of the light into caustics, which are not drawn.
    let clear = surface.specular_transmission * (1.0 - surface.metallic) * luma(surface.base_color);
    opacity *= 1.0 - clear * select(0.9, 0.55, surface.thickness > 0.0);
#endif
    if opacity < shadow_threshold(in.pixel.xy) {
        discard;
    }
}

@fragment
fn prepass(in: Varyings, @builtin(front_facing) front: bool) -> Prepass {
    let geometry = geometry_at(in, front);
    let surface = surface_at(in);
    let motion = motion_between(vec4(in.previous, 1.0), vec4(in.position, 1.0));
    return Prepass(vec4(shading_normal(surface.normal, geometry), saturate(surface.roughness)), motion);
}

@fragment
fn solid(in: Varyings, @builtin(front_facing) front: bool) -> Colors {
    let geometry = geometry_at(in, front);
    let shaded = light_of(surface_at(in), geometry);
    var out: Colors;
    out.color = finite(vec4(shaded.light, 1.0));
#ifdef SPLIT
    out.ambient = finite(vec4(shaded.ambient, 1.0));
    out.reflected = finite(vec4(shaded.reflected, 1.0));
    out.reflectance = finite(vec4(shaded.reflectance, 1.0));
#endif
    return out;
}

/// Finds the nearest blended layer. Writing the depth makes sure that `blend` finds just the same number.
@fragment
fn peel(in: Varyings) -> @builtin(frag_depth) f32 {
    _ = surface_at(in);
    return in.pixel.z;
}

/// All are premultiplied.
struct Layers {
    @location(0) nearest: vec4f,
    @location(1) weighted_sum: vec4f,
    @location(2) coverage: vec4f,
}

/// The nearest layer is kept as it is. Those behind it are averaged by weight (McGuire and Bavoil 2013).
@fragment
fn blend(in: Varyings, @builtin(front_facing) front: bool) -> Layers {
    let geometry = geometry_at(in, front);
    let surface = surface_at(in);
    let color = finite(vec4(light_of(surface, geometry).light, 1.0)) * surface.alpha;
    let nearest = textureLoad(nearest_layer, vec2i(in.pixel.xy), 0);
    if in.pixel.z >= nearest {
        return Layers(color, vec4(0.0), vec4(0.0));
    }
    let behind = linear_depth(in.pixel.z) / linear_depth(nearest) - 1.0;
    return Layers(vec4(0.0), color * max(0.05 / (0.05 + behind), 0.01), color.aaaa);
}
