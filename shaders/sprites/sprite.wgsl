// Draws sprites, and holds the parts that Lacquer puts around the shader of a quad.
#import lacquer::color::{finite, srgb_to_linear}
#import lacquer::quad::view
#import lacquer::shapes::{heading, rotate}

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

/// As <lacquer/sprites.h> lays it out.
struct Sprite {
    @location(0) position: vec2f,
    @location(1) region: vec4u,
    @location(2) scale: vec2f,
    @location(3) pivot: vec2f,
    @location(4) rotation: f32,
    @location(5) tint: vec4f,
    @location(6) intensity: f32,
    @location(7) flip: vec2u,
    @builtin(vertex_index) corner: u32,
}

/// A vertex shader's attributes, by name. The first four are macroquad's.
struct Corner {
    position: vec4f,
    texcoord: vec2f,
    color0: vec4f,
    normal: vec4f,
    color: vec4f,
    local: vec2f,
}

fn corner_of(sprite: Sprite) -> Corner {
    let unit = vec2f(vec2(sprite.corner & 1u, sprite.corner >> 1u));
    let region = vec4f(sprite.region);
    let arm = (unit - sprite.pivot) * region.zw * sprite.scale;
    // Upright tiles that share a corner work it out to the same bits, so no crack opens between them.
    var at = sprite.position + arm;
    if sprite.rotation != 0.0 {
        at = sprite.position + rotate(arm, heading(radians(sprite.rotation)));
    } else if view.snaps != 0 {
        at = floor(at * view.zoom + 0.5) / view.zoom;
    }

    let local = select(unit, 1.0 - unit, sprite.flip != vec2(0));
    // The inset keeps a sample on the very edge out of the next region.
    let texel = region.xy + local * region.zw + (0.5 - local) / 64.0;
    let texcoord = select(texel / max(view.atlas_size, vec2(1.0)), local, view.atlas_size == vec2(0.0));
    let color = vec4(select(srgb_to_linear(sprite.tint.rgb), sprite.tint.rgb, view.is_encoded != 0), sprite.tint.a);
    return Corner(vec4(at, 0.0, 1.0), texcoord, 255.0 * sprite.tint, vec4f(), color, local);
}

// Sprites.

struct Painted {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) bounds: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
}

@vertex
fn vertex(sprite: Sprite) -> Painted {
    let corner = corner_of(sprite);
    let region = vec4f(sprite.region);
    let last = max(view.atlas_size - 1.0, vec2(0.0));
    let bounds = min(vec4(region.xy, region.xy + region.zw - 1.0), last.xyxy);
    let tint = vec4(corner.color.rgb * sprite.intensity, corner.color.a);
    return Painted(view.projection * corner.position, region.xy + corner.local * region.zw, bounds, tint);
}

/// However the edges round, only the region's own texels are read.
@fragment
fn fragment(in: Painted) -> @location(0) vec4f {
    let color = in.tint * textureLoad(atlas, vec2i(clamp(in.texel, in.bounds.xy, in.bounds.zw)), 0);
    return vec4(color.rgb * color.a, color.a);
}

// Quads.

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) local: vec2f,
    @location(3) world: vec2f,
}

/// For a shader with no vertex stage of its own.
@vertex
fn usual_vertex(@location(0) position: vec4f, @location(1) texcoord: vec2f, @location(2) color: vec4f,
                @location(3) local: vec2f) -> Varyings {
    return Varyings(view.projection * position, texcoord, color, local, position.xy);
}

/// OpenGL's depths run from -1, and a quad has no use for them.
fn flatten(clip: vec4f) -> vec4f {
    return vec4(clip.xy, 0.0, clip.w);
}

fn from_bottom_left(position: vec4f) -> vec4f {
    return vec4(position.x, view.size.y - position.y, position.zw);
}

/// A shader's colour as linear, premultiplied light. With an alpha of 0, that adds to what is there.
fn to_light(given: vec4f, intensity: f32) -> vec4f {
    let color = finite(given);
    let alpha = min(color.a, 1.0);
    let weight = select(alpha, 1.0, view.is_premultiplied != 0);
    var light = color.rgb * weight;
    if view.is_encoded != 0 && view.is_additive != 0 {
        light = srgb_to_linear(light);  // So that on black it looks as it does where codes are added.
    } else if view.is_encoded != 0 {
        light = srgb_to_linear(light / max(alpha, 1e-6)) * alpha;
    }
    return finite(vec4(light * intensity, select(alpha, 0.0, view.is_additive != 0)));
}

// The uniforms that GLSL may declare, and Lacquer fills in.

fn model() -> mat4x4f { return mat4x4f(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(0, 0, 0, 1)); }
fn projection() -> mat4x4f { return view.projection; }
fn times() -> vec4f { return vec4(view.time, sin(view.time), cos(view.time), 0.0); }
fn screen_size() -> vec3f { return vec3(view.size, 1.0); }
