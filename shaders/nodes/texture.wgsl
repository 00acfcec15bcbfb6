#import lacquer::safe::unit_or
#import lacquer::surface::point
#import lacquer::triplanar::mix_planes

// @node texture/sample Reads a picture.
// @in uv fallback=uv
// @out color type=color parts=rgb|r|g|b|a
fn sample_texture(uv: vec2f, texture: texture_2d<f32>, sampling: sampler) -> vec4f {
    return textureSample(texture, sampling, uv);
}

// @node texture/sample_normal Reads a normal map, of three channels or two.
// @in uv fallback=uv
// @in strength 1 0 4
// @in texture data=true
// @out normal space=tangent
fn sample_normal(uv: vec2f, strength: f32, texture: texture_2d<f32>, sampling: sampler) -> vec3f {
    let stored = textureSample(texture, sampling, uv).rgb * 2.0 - 1.0;
    // No normal points into the surface, so such a map has no blue. None is white either, so that is no map at all.
    let z = select(sqrt(saturate(1.0 - dot(stored.xy, stored.xy))), stored.z, stored.z > 0.0);
    let tilt = select(stored.xy * strength, vec2(0.0), all(stored > vec3(0.999)));
    return unit_or(vec3(tilt, z), vec3(0.0, 0.0, 1.0));
}

// @node texture/triplanar Lays a picture along the three axes of the world, with no need of UVs.
// @in scale 1 Repeats in a world unit
// @in sharpness 2 0 16 How narrow the seams are
// @out color type=color parts=rgb
fn sample_triplanar(scale: f32, sharpness: f32, texture: texture_2d<f32>, sampling: sampler) -> vec4f {
    let at = point.position * scale;
    return mix_planes(
        textureSample(texture, sampling, at.yz),
        textureSample(texture, sampling, at.xz),
        textureSample(texture, sampling, at.xy),
        sharpness,
    );
}

// @node texture/sample_lod Reads a picture at a chosen mip level.
// @in uv fallback=uv
// @in lod 0 0 12 The full size is level 0
// @out color type=color parts=rgb|r|g|b|a
fn sample_lod(uv: vec2f, lod: f32, texture: texture_2d<f32>, sampling: sampler) -> vec4f {
    return textureSampleLevel(texture, sampling, uv, lod);
}

// @node texture/sample_grad Reads a picture at the mip level that given derivatives choose.
// @in uv fallback=uv
// @in ddx The change of uv from one pixel to the next on its right
// @in ddy The change of uv from one pixel to the next below
// @out color type=color parts=rgb|r|g|b|a
fn sample_grad(uv: vec2f, ddx: vec2f, ddy: vec2f, texture: texture_2d<f32>, sampling: sampler) -> vec4f {
    return textureSampleGrad(texture, sampling, uv, ddx, ddy);
}

// @node texture/sample_cubemap Reads a cube map along a direction.
// @in direction 0 1 0
// @in lod 0 0 12 The full size is level 0
// @out color type=color parts=rgb|a
fn sample_cubemap(direction: vec3f, lod: f32, texture: texture_cube<f32>, sampling: sampler) -> vec4f {
    return textureSampleLevel(texture, sampling, unit_or(direction, vec3(0.0, 1.0, 0.0)), lod);
}

// @node texture/sample_2d_array Reads one layer of a stack of pictures.
// @in uv fallback=uv
// @in layer Counted from 0, and rounded
// @out color type=color parts=rgb|r|g|b|a
fn sample_layer(uv: vec2f, layer: f32, texture: texture_2d_array<f32>, sampling: sampler) -> vec4f {
    return textureSample(texture, sampling, uv, i32(round(layer)));
}

// @node texture/sample_3d Reads a volume.
// @in uvw 0.5 0.5 0.5
// @out color type=color parts=rgb|r|g|b|a
fn sample_volume(uvw: vec3f, texture: texture_3d<f32>, sampling: sampler) -> vec4f {
    return textureSample(texture, sampling, uvw);
}
