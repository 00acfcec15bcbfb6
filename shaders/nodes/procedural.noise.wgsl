#import lacquer::lattice::{border_distance, corner_number, fractal, hash_point, nearest_sites, perlin, simplex}
#import lacquer::surface::point
#import lacquer::triplanar::mix_planes

// Radians from each octave to the next.
const fbm_twist = 0.77;
const ridged_twist = 1.13;
const turbulence_twist = 0.63;
const billow_twist = 0.91;

// @node procedural/noise_perlin Smooth hills from 0 to 1, on a square lattice.
// @in uv fallback=uv
// @in scale 10
// @out value
fn noise_perlin(uv: vec2f, scale: f32) -> f32 { return perlin(uv * scale); }

// @node procedural/noise_simplex Smooth hills from 0 to 1, on a lattice of triangles.
// @in uv fallback=uv
// @in scale 10
// @out value
fn noise_simplex(uv: vec2f, scale: f32) -> f32 { return simplex(uv * scale); }

// @node procedural/noise_white A random number from 0 to 1 for each square.
// @in uv fallback=uv
// @in scale 50
// @out value
fn noise_white(uv: vec2f, scale: f32) -> f32 { return hash_point(floor(uv * scale)); }

// @node procedural/noise_voronoi Cells around scattered points. Distances are in cells.
// @in uv fallback=uv
// @in scale 5
// @out distance from=x To the nearest point
// @out f2 from=y To the second nearest
// @out edge from=z To the cell's border
// @out cell_id from=w A random number for the cell
fn noise_voronoi(uv: vec2f, scale: f32) -> vec4f {
    let sites = nearest_sites(uv * scale);
    return vec4(sites.nearest, sites.second, border_distance(uv * scale, sites.cell), corner_number(sites.cell));
}

// @node procedural/noise_curl A swirling flow with no sources or sinks.
// @in uv fallback=uv
// @in scale 3
// @in epsilon 0.01 Half the step over which slopes are measured
// @out flow
fn noise_curl(uv: vec2f, scale: f32, epsilon: f32) -> vec2f {
    let at = uv * scale;
    let e = vec2(max(epsilon, 1e-4), 0.0);
    return vec2(perlin(at + e.yx) - perlin(at - e.yx), perlin(at - e) - perlin(at + e)) / (2.0 * e.x);
}

// @node procedural/noise_fbm Clouds: a sum of ever finer hills.
// @in uv fallback=uv
// @in scale 5
// @in octaves 4 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @out value
fn noise_fbm(uv: vec2f, scale: f32, octaves: f32, lacunarity: f32, persistence: f32) -> f32 {
    return fractal(uv * scale, octaves, lacunarity, persistence, fbm_twist).x;
}

// @node procedural/noise_ridged A fractal from 0 to 1 with bright creases.
// @in uv fallback=uv
// @in scale 4
// @in octaves 4 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @out value
fn noise_ridged(uv: vec2f, scale: f32, octaves: f32, lacunarity: f32, persistence: f32) -> f32 {
    return fractal(uv * scale, octaves, lacunarity, persistence, ridged_twist).y;
}

// @node procedural/noise_turbulence A fractal from 0 to 1 with dark creases.
// @in uv fallback=uv
// @in scale 4
// @in octaves 5 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @out value
fn noise_turbulence(uv: vec2f, scale: f32, octaves: f32, lacunarity: f32, persistence: f32) -> f32 {
    return fractal(uv * scale, octaves, lacunarity, persistence, turbulence_twist).z;
}

// @node procedural/noise_billow A fractal from 0 to 1 of soft puffs.
// @in uv fallback=uv
// @in scale 4
// @in octaves 4 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @out value
fn noise_billow(uv: vec2f, scale: f32, octaves: f32, lacunarity: f32, persistence: f32) -> f32 {
    return fractal(uv * scale, octaves, lacunarity, persistence, billow_twist).w;
}

// @node procedural/domain_warp Pushes coordinates about with fractal noise.
// @in uv fallback=uv
// @in scale 1.5
// @in strength 0.35 0 2
// @in offset 5.2 1.3 From the noise that moves u to the noise that moves v
// @out uv
fn domain_warp(uv: vec2f, scale: f32, strength: f32, offset: vec2f) -> vec2f {
    return uv + strength * vec2(noise_fbm(uv, scale, 3.0, 2.0, 0.5), noise_fbm(uv + offset, scale, 3.0, 2.0, 0.5));
}

fn triplanar_fractal(scale: f32, octaves: f32, lacunarity: f32, persistence: f32, twist: f32, sharpness: f32) -> vec4f {
    let at = point.position * scale;
    return mix_planes(
        fractal(at.yz, octaves, lacunarity, persistence, twist),
        fractal(at.xz, octaves, lacunarity, persistence, twist),
        fractal(at.xy, octaves, lacunarity, persistence, twist),
        sharpness,
    );
}

// @node procedural/noise_triplanar_fbm Clouds in world space, with no need of UVs.
// @in scale 1
// @in octaves 4 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @in sharpness 4 0 16 How narrow the seams are
// @out value
fn triplanar_fbm(scale: f32, octaves: f32, lacunarity: f32, persistence: f32, sharpness: f32) -> f32 {
    return triplanar_fractal(scale, octaves, lacunarity, persistence, fbm_twist, sharpness).x;
}

// @node procedural/noise_triplanar_ridged Bright creases in world space.
// @in scale 1
// @in octaves 4 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @in sharpness 4 0 16 How narrow the seams are
// @out value
fn triplanar_ridged(scale: f32, octaves: f32, lacunarity: f32, persistence: f32, sharpness: f32) -> f32 {
    return triplanar_fractal(scale, octaves, lacunarity, persistence, ridged_twist, sharpness).y;
}

// @node procedural/noise_triplanar_turbulence Dark creases in world space.
// @in scale 1
// @in octaves 5 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @in sharpness 4 0 16 How narrow the seams are
// @out value
fn triplanar_turbulence(scale: f32, octaves: f32, lacunarity: f32, persistence: f32, sharpness: f32) -> f32 {
    return triplanar_fractal(scale, octaves, lacunarity, persistence, turbulence_twist, sharpness).z;
}

// @node procedural/noise_triplanar_billow Soft puffs in world space.
// @in scale 1
// @in octaves 4 1 16
// @in lacunarity 2 1 4 How much finer each octave is than the last
// @in persistence 0.5 0 1 How strong each octave is beside the last
// @in sharpness 4 0 16 How narrow the seams are
// @out value
fn triplanar_billow(scale: f32, octaves: f32, lacunarity: f32, persistence: f32, sharpness: f32) -> f32 {
    return triplanar_fractal(scale, octaves, lacunarity, persistence, billow_twist, sharpness).w;
}

fn cell_at(at: vec2f) -> vec4f {
    let sites = nearest_sites(at);
    return vec4(sites.nearest, corner_number(sites.cell), 0.0, 0.0);
}

// @node procedural/noise_triplanar_voronoi Cells in world space.
// @in scale 3
// @in sharpness 4 0 16 How narrow the seams are
// @out distance from=x To the nearest point
// @out cell_id from=y A random number for the cell
fn triplanar_voronoi(scale: f32, sharpness: f32) -> vec2f {
    let at = point.position * scale;
    return mix_planes(cell_at(at.yz), cell_at(at.xz), cell_at(at.xy), sharpness).xy;
}
