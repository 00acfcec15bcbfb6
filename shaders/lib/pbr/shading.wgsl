// The light that a point of a mesh sends to the camera.
//
// SPECULAR_TRANSMISSION, DIFFUSE_TRANSMISSION, CLEARCOAT and ANISOTROPY each let a lobe in. With TRACED, two textures
// that rays have filled stand for the lights, their shadows and the environment.
#define_import_path lacquer::pbr::shading
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::pbr::brdf::{Lobes, attenuation, direct_light, lobes_of}
#import lacquer::pbr::environment::{ambient_light, blurred_environment}
#import lacquer::pbr::lights::{Light, incidence}
#import lacquer::pbr::shadows::{Receiver, unshadowed}
#import lacquer::scene::{screen_uv, to_camera, uv_of_clip}
#import lacquer::surface::{Surface, point}
#import lacquer::surroundings::{color_buffer, smooth_sampler}

/// See scene::light_grid.
struct LightGrid {
    words: u32,
    reach: f32,
    masks: array<u32>,
}
const slices = 64u;

@group(0) @binding(1) var<storage, read> lights: array<Light>;
@group(0) @binding(2) var<storage, read> light_grid: LightGrid;
/// Irradiance over pi.
@group(0) @binding(9) var traced_diffuse: texture_2d<f32>;
/// The mean radiance over the specular lobe.
@group(0) @binding(10) var traced_specular: texture_2d<f32>;

/// What shading needs to know of a mesh, besides `point`.
struct Geometry {
    /// The unit normal of the triangle, on the camera's side.
    facet: vec3f,
    /// -1 on a back face, and otherwise 1.
    side: f32,
    /// World units to each of the mesh's own, along the normal.
    scale: f32,
}

struct Shaded {
    light: vec3f,
    /// As in SceneBuffers.
    ambient: vec3f,
    reflected: vec3f,
    reflectance: vec3f,
}

fn from_light(light: Light, lobes: Lobes, front: Receiver, thickness: f32) -> vec3f {
    let arriving = incidence(light, point.position);
    let sent = arriving.irradiance * direct_light(lobes, arriving.to_light, arriving.spread);
    if all(sent <= vec3(0.0)) {
        return vec3(0.0);
    }
    var receiver = front;
#ifdef DIFFUSE_TRANSMISSION
    if dot(lobes.specular.frame[2], arriving.to_light) < 0.0 {
        receiver.facet = -front.facet;
        receiver.position += arriving.to_light * thickness;
    }
#endif
    return sent * unshadowed(light, arriving, receiver);
}

fn from_lights(lobes: Lobes, facet: vec3f, thickness: f32) -> vec3f {
    let depth = -(view.view_from_world * vec4(point.position, 1.0)).z;
    // Jimenez's interleaved gradient noise (2014).
    let noise = fract(52.9829189 * fract(dot(point.pixel.xy, vec2(0.06711056, 0.00583715))));
    let receiver = Receiver(point.position, facet, depth, 6.2831853 * (noise + view.jitter.x));

    let place = vec3(screen_uv(point.pixel.xy), sqrt(saturate(depth / light_grid.reach)));
    let masks = (min(vec3u(place * f32(slices)), vec3(slices - 1u)) + vec3(0u, 1u, 2u) * slices) * light_grid.words;
    var sum = vec3(0.0);
    for (var word = 0u; word < light_grid.words; word++) {
        var near = light_grid.masks[masks.x + word] & light_grid.masks[masks.y + word] & light_grid.masks[masks.z + word];
        for (; near != 0u; near &= near - 1u) {
            sum += from_light(lights[32u * word + firstTrailingBit(near)], lobes, receiver, thickness);
        }
    }
    return sum;
}

/// Four taps, half a texel of that level apart, hide the texels of a small level.
fn blurred_scene(uv: vec2f, level: f32) -> vec4f {
    let reach = 0.5 * (exp2(level) - 1.0) / view.viewport.zw;
    var sum = vec4(0.0);
    for (var i = 0; i < 4; i++) {
        let corner = vec2(f32(i % 2), f32(i / 2)) * 2.0 - 1.0;
        sum += textureSampleLevel(color_buffer, smooth_sampler, uv + corner * reach, level);
    }
    return 0.25 * sum;
}

/// The opaque scene, where the refracted ray comes out. The environment shows where there is none.
fn seen_through(surface: Surface, lobes: Lobes, thickness: f32) -> vec3f {
    let ior = max(surface.ior, 1.0);
    let inside = refract(-lobes.to_eye, lobes.specular.frame[2], 1.0 / ior);
    let exit = view.clip_from_world * vec4(point.position + inside * thickness, 1.0);
    // Facets bend nothing where there is no change of index.
    let roughness = saturate(surface.roughness) * saturate(2.0 * ior - 2.0);
    let scene = blurred_scene(uv_of_clip(exit), log2(1.0 + 0.25 * roughness * roughness * view.viewport.w));
    let beyond = blurred_environment(select(-lobes.to_eye, inside, thickness > 0.0), roughness);
    return (scene.rgb + (1.0 - scene.a) * beyond) * attenuation(surface, thickness);
}

/// Constants in place of the pins that the material leaves alone let the driver drop their code.
fn without_unused_lobes(whole: Surface) -> Surface {
    var surface = whole;
#ifndef SPECULAR_TRANSMISSION
    surface.specular_transmission = 0.0;
#endif
#ifndef DIFFUSE_TRANSMISSION
    surface.diffuse_transmission = 0.0;
#endif
#ifndef CLEARCOAT
    surface.clearcoat = 0.0;
#endif
#ifndef ANISOTROPY
    surface.anisotropy_strength = 0.0;
#endif
    return surface;
}

/// Of unit length, on the side that is seen. A normal of no length gives way to the triangle's.
fn shading_normal(normal: vec3f, geometry: Geometry) -> vec3f {
    return select(geometry.facet, normalize(normal) * geometry.side, dot(normal, normal) > 1e-20);
}

fn shade(whole: Surface, geometry: Geometry) -> Shaded {
    let surface = without_unused_lobes(whole);
    let normal = shading_normal(surface.normal, geometry);
    var lobes = lobes_of(surface, normal, shading_normal(point.normal, geometry), point.tangent, to_camera(point.position));
    let thickness = max(surface.thickness, 0.0) * geometry.scale;
#ifdef DIFFUSE_TRANSMISSION
    lobes.translucent *= attenuation(surface, thickness);
#endif

    var shaded = Shaded(surface.emissive, vec3(0.0), vec3(0.0), lobes.specular.albedo + lobes.coat.albedo);
#ifdef TRACED
    shaded.ambient = lobes.diffuse * textureLoad(traced_diffuse, vec2i(point.pixel.xy), 0).rgb;
    shaded.reflected = shaded.reflectance * textureLoad(traced_specular, vec2i(point.pixel.xy), 0).rgb;
#else
    let around = ambient_light(lobes);
    shaded.ambient = around.diffused * saturate(surface.ao);
    shaded.reflected = around.reflected;
    shaded.light += from_lights(lobes, geometry.facet, thickness);
#endif
#ifdef SPECULAR_TRANSMISSION
    shaded.light += lobes.transmitted * seen_through(surface, lobes, thickness);
#endif
    shaded.light += shaded.ambient + shaded.reflected;
    return shaded;
}
