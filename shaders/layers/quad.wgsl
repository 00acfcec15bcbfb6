// Draws one layer's box: a colour and an image over it, cut to round corners and to a clip, through any projection.
// The geometry is only the box's bounds on the target. Each pixel maps itself back into the box.
#import lacquer::color

struct Corner {
    @builtin(position) position: vec4f,
    // The rows of the map from the target's pixels into the box,
    @location(0) @interpolate(flat) box_x: vec3f,
    @location(1) @interpolate(flat) box_y: vec3f,
    @location(2) @interpolate(flat) box_w: vec3f,
    // and into the clip.
    @location(3) @interpolate(flat) clip_x: vec3f,
    @location(4) @interpolate(flat) clip_y: vec3f,
    @location(5) @interpolate(flat) clip_w: vec3f,
    @location(6) @interpolate(flat) sizes: vec4f,  // Of the box, then of the clip.
    @location(7) @interpolate(flat) radii: vec4f,
    @location(8) @interpolate(flat) clip_radii: vec4f,
    @location(9) @interpolate(flat) fill: vec4f,
    @location(10) @interpolate(flat) to_texels: vec4f,  // From the box: a scale, then a shift.
    @location(11) @interpolate(flat) window: vec4f,     // The corner and size of the texels that may be read.
    @location(12) @interpolate(flat) opacity: f32,
    @location(13) @interpolate(flat) flags: u32,
}

const has_image = 1u;
const on_texels = 2u;  // Each pixel is one texel.
const is_opaque = 4u;
const is_straight = 8u;
const to_linear = 16u;
const to_srgb = 32u;
const has_clip = 64u;

/// Along each side of a pixel, for an image that is shrunk.
const most_taps = 8.0;

@group(0) @binding(0) var image: texture_2d<f32>;

/// `bounds` are left, top, right and bottom in clip space. The rest is passed on.
@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) bounds: vec4f,
          @location(1) box_x: vec3f, @location(2) box_y: vec3f, @location(3) box_w: vec3f,
          @location(4) clip_x: vec3f, @location(5) clip_y: vec3f, @location(6) clip_w: vec3f,
          @location(7) sizes: vec4f, @location(8) radii: vec4f, @location(9) clip_radii: vec4f,
          @location(10) fill: vec4f, @location(11) to_texels: vec4f, @location(12) window: vec4f,
          @location(13) opacity: f32, @location(14) flags: u32) -> Corner {
    let position = select(bounds.xy, bounds.zw, (vec2(corner) & vec2(1u, 2u)) != vec2(0u));
    return Corner(vec4(position, 0.0, 1.0), box_x, box_y, box_w, clip_x, clip_y, clip_w, sizes, radii, clip_radii,
                  fill, to_texels, window, opacity, flags);
}

/// Where a pixel is in a box, and how far its neighbours are.
struct Footprint {
    centre: vec2f,
    across: vec2f,
    down: vec2f,
    in_front: bool,
}

fn project(pixel: vec2f, x: vec3f, y: vec3f, w: vec3f) -> Footprint {
    let at = vec3(pixel, 1.0);
    let depth = 1.0 / dot(w, at);
    let centre = vec2(dot(x, at), dot(y, at)) * depth;
    return Footprint(centre, (vec2(x.x, y.x) - centre * w.x) * depth, (vec2(x.y, y.y) - centre * w.y) * depth, depth > 0.0);
}

/// The share of the pixel that is inside a box with round corners. Exact for straight edges along the pixel's own.
fn coverage(pixel: Footprint, size: vec2f, radii: vec4f) -> f32 {
    let span = sqrt(pixel.across * pixel.across + pixel.down * pixel.down);
    let inside = saturate(0.5 + pixel.centre / span) - saturate(0.5 + (pixel.centre - size) / span);
    var share = inside.x * inside.y;
    if any(radii > vec4(0.0)) {
        // From the centre of each corner's circle, outward.
        let far = size - pixel.centre;
        let x = radii - vec4(pixel.centre.x, far.x, far.x, pixel.centre.x);
        let y = radii - vec4(pixel.centre.y, pixel.centre.y, far.y, far.y);
        let reach = sqrt(x * x + y * y);
        let width = sqrt(x * x * span.x * span.x + y * y * span.y * span.y) / reach;
        let arcs = select(vec4(1.0), saturate(0.5 + (radii - reach) / width), min(min(x, y), radii) > vec4(0.0));
        share = min(share, min(min(arcs.x, arcs.y), min(arcs.z, arcs.w)));
    }
    return select(0.0, share, pixel.in_front);
}

/// Premultiplied, and in the space of the target. The window is mirrored beyond its edges.
fn texel(position: vec2f, window: vec4f, flags: u32) -> vec4f {
    let phase = (floor(position) + 0.5 - window.xy) / (2.0 * window.zw);
    let mirrored = window.xy + abs(phase - round(phase)) * 2.0 * window.zw;
    var stored = textureLoad(image, vec2i(mirrored), 0);
    if (flags & is_opaque) != 0u {
        stored.a = 1.0;
    }
    if (flags & (is_straight | to_linear | to_srgb)) == 0u {
        return stored;
    }
    if (flags & is_straight) == 0u {
        stored = color::unpremultiply(stored);
    }
    if (flags & to_linear) != 0u {
        stored = vec4(color::srgb_to_linear(stored.rgb), stored.a);
    } else if (flags & to_srgb) != 0u {
        stored = vec4(color::linear_to_srgb(stored.rgb), stored.a);
    }
    return color::premultiply(stored);
}

/// By hand, since a sampler would mix straight colours and leave fringes.
fn bilinear(position: vec2f, window: vec4f, flags: u32) -> vec4f {
    let low = floor(position - 0.5);
    let t = position - 0.5 - low;
    let above = mix(texel(low, window, flags), texel(low + vec2(1.0, 0.0), window, flags), t.x);
    let below = mix(texel(low + vec2(0.0, 1.0), window, flags), texel(low + 1.0, window, flags), t.x);
    return mix(above, below, t.y);
}

/// The mean of the image over the pixel. A bilinear tap is one texel wide, so the taps span the rest of the pixel:
/// nothing jumps when their number does.
fn image_over(pixel: Footprint, quad: Corner) -> vec4f {
    let centre = pixel.centre * quad.to_texels.xy + quad.to_texels.zw;
    if (quad.flags & on_texels) != 0u {
        return texel(centre, quad.window, quad.flags);
    }
    let sides = mat2x2(pixel.across * quad.to_texels.xy, pixel.down * quad.to_texels.xy);
    let lengths = max(vec2(length(sides[0]), length(sides[1])), vec2(1.0));
    let taps = min(ceil(lengths - 0.001), vec2(most_taps));
    let spacing = min((1.0 - 1.0 / lengths) / max(taps - 1.0, vec2(1.0)), 1.0 / taps);
    var sum = vec4(0.0);
    for (var tap = 0.0; tap < taps.x * taps.y; tap += 1.0) {
        let row = floor((tap + 0.5) / taps.x);
        let offset = (vec2(tap - row * taps.x, row) - (taps - 1.0) / 2.0) * spacing;
        sum += bilinear(centre + sides * offset, quad.window, quad.flags);
    }
    return sum / (taps.x * taps.y);
}

@fragment
fn fragment(quad: Corner) -> @location(0) vec4f {
    let pixel = project(quad.position.xy, quad.box_x, quad.box_y, quad.box_w);
    var share = coverage(pixel, quad.sizes.xy, quad.radii);
    if (quad.flags & has_clip) != 0u {
        let in_clip = project(quad.position.xy, quad.clip_x, quad.clip_y, quad.clip_w);
        share = min(share, coverage(in_clip, quad.sizes.zw, quad.clip_radii));
    }
    if !(share > 0.0) {
        return vec4(0.0);
    }
    var paint = quad.fill;
    if (quad.flags & has_image) != 0u {
        let above = image_over(pixel, quad);
        paint = above + paint * (1.0 - above.a);
    }
    return paint * (share * quad.opacity);
}

/// Drawn without blending, it wipes what is about to be drawn again.
@fragment
fn erase() -> @location(0) vec4f {
    return vec4(0.0);
}
