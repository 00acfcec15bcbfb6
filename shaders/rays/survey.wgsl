// Turns the renderer's depth and normals into the guides and planes that the other passes read.
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::rays::screen::{footprint_at, in_view_space, in_world, on_screen, rounding_at}
#import lacquer::rays::traverse::{Ray, nearest_hit}
#import lacquer::rays::world::{displaced, none, unit}
#import lacquer::scene::{depth_buffer, is_sky, linear_depth, normal_buffer}

@group(2) @binding(4) var new_guides: texture_storage_2d<rg32uint, write>;
@group(2) @binding(5) var new_planes: texture_storage_2d<rgba8snorm, write>;

fn stored_depth(pixel: vec2i) -> f32 {
    return select(-1.0, textureLoad(depth_buffer, clamp(pixel, vec2(0), vec2i(view.viewport.zw) - 1), 0).r, on_screen(pixel));
}

/// The way along the surface for a step on the screen. Stored depth is linear across a triangle, so the side on which it
/// bends less is more likely to be the same one.
fn along_surface(pixel: vec2i, step: vec2i) -> vec3f {
    let here = stored_depth(pixel);
    let near = vec2(stored_depth(pixel - step), stored_depth(pixel + step));
    let far = vec2(stored_depth(pixel - 2 * step), stored_depth(pixel + 2 * step));
    let bends = abs(2.0 * near - far - here) + select(vec2(0.0), vec2(9.0), near <= vec2(0.0));
    let side = select(-1, 1, bends.y < bends.x);
    let there = in_view_space(pixel + side * step, linear_depth(select(near.x, near.y, side > 0)));
    return f32(side) * (there - in_view_space(pixel, linear_depth(here)));
}

/// Whether no surface that rays see where it is drawn lies at that position.
fn is_displaced(position: vec3f, normal: vec3f, margin: f32) -> bool {
#ifdef DISPLACED
    return nearest_hit(Ray(position + normal * margin, -normal, 2.0 * margin, displaced, 0u)).place.instance == none;
#else
    return false;
#endif
}

@compute @workgroup_size(8, 8)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if !on_screen(pixel) {
        return;
    }
    if is_sky(stored_depth(pixel)) {
        textureStore(new_guides, pixel, vec4(0u));
        return;
    }
    let depth = linear_depth(stored_depth(pixel));
    let position = in_world(pixel, depth);
    let shading = textureLoad(normal_buffer, pixel, 0);
    textureStore(new_guides, pixel, vec4(bitcast<u32>(depth), pack4x8snorm(shading), 0u, 0u));

    let across = cross(along_surface(pixel, vec2(0, 1)), along_surface(pixel, vec2(1, 0)));
    let measured = unit((view.world_from_view * vec4(across, 0.0)).xyz);
    // Depth may be too coarse to give a slope, or the surface too thin.
    let is_fine = view.orthographic == 0.0 || rounding_at(position, depth) < 0.1 * footprint_at(depth);
    let normal = select(shading.xyz, measured, is_fine && dot(measured, shading.xyz) > 0.3);
    let margin = 0.1 * footprint_at(depth) + 2.0 * rounding_at(position, depth);
    textureStore(new_planes, pixel, vec4(normal, f32(is_displaced(position, normal, margin))));
}
