// What GLSL has and WGSL lacks. A translated shader gets those that it uses.

/// For infinities and NaN, which cannot be constants.
fn from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

fn inverse2(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

fn inverse3(m: mat3x3f) -> mat3x3f {
    return transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

/// By cross products of the columns (Lengyel, "Foundations of Game Engine Development", volume 1, 2016).
fn inverse4(m: mat4x4f) -> mat4x4f {
    let s = cross(m[0].xyz, m[1].xyz);
    let t = cross(m[2].xyz, m[3].xyz);
    let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    let rows = mat4x4f(
        vec4(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
        vec4(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
        vec4(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
        vec4(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)));
    return transpose(rows) * (1.0 / (dot(s, v) + dot(t, u)));
}

/// Zero outside the image, as in WebGL.
fn texel_fetch(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return select(vec4(0.0), textureLoad(image, pixel, 0), all(vec2u(pixel) < textureDimensions(image)));
}

// OpenGL counts rows from the bottom, and WebGPU from the top.

fn flip_uv(uv: vec2f) -> vec2f {
    return vec2(uv.x, 1.0 - uv.y);
}

/// Picks the row first, so that a position on the edge between two gets the one that OpenGL gives it.
fn flip_nearest(uv: vec2f, size: vec2u) -> vec2f {
    let rows = f32(size.y);
    return vec2(uv.x, 1.0 - (floor(uv.y * rows) + 0.5) / rows);
}

fn flip_pixel(pixel: vec2i, size: vec2u) -> vec2i {
    return vec2(pixel.x, i32(size.y) - 1 - pixel.y);
}

fn flip_position(position: vec4f, size: vec2u) -> vec4f {
    return vec4(position.x, f32(size.y) - position.y, 0.5, 1.0);
}

/// What a web page's canvas shows.
fn as_shown(color: vec4f, alpha: f32) -> vec4f {
    return vec4(saturate(color.rgb), alpha);
}

fn offset_uv(uv: vec2f, offset: vec2i, size: vec2u) -> vec2f {
    return uv + vec2f(offset) / vec2f(size);
}
