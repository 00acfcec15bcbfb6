// A clear atmosphere, seen from the ground: Rayleigh and Mie scattering, with the coefficients of Bruneton and Neyret
// (2008) and Hillaire's ozone (2020). Lengths are in kilometres, and +y is up.
//
// `sunlight` is the irradiance square on to the sun, and `haze` scales the aerosols, with 1 for a clear day.
#define_import_path lacquer::sky

const planet_radius = 6360.0;
const air_top = 60.0;
const eye_height = 0.05;
/// Of the air and of the aerosols: the height over which each thins by a factor of e.
const thinning = vec2(8.0, 1.2);
const rayleigh = vec3(5.802e-3, 13.558e-3, 33.1e-3);
const mie = 12e-3;
/// Ozone, as if it were spread like the air.
const ozone = vec3(1.2e-3, 3.5e-3, 0.16e-3);
const ground_albedo = vec3(0.2, 0.19, 0.17);
/// The sun's angular radius.
const sun_radius = 0.00465;
/// Light that has scattered more than once comes from all sides, at this radiance for each unit of sunlight.
const skylight = vec3(0.05, 0.06, 0.075);
/// Clear air alone leaves shadows darker than people see them, so the sky is made this much brighter than it is.
const lift = 3.0;

/// What a stretch of air does to the light behind it.
struct Scattering {
    added: vec3f,
    through: vec3f,
}

fn extinction(columns: vec2f, haze: f32) -> vec3f {
    return (rayleigh + ozone) * columns.x + 1.1 * mie * haze * columns.y;
}

/// How much air and aerosol lies between a point and space, by an approximation of Chapman's function (Schüler 2012).
fn columns_above(height: f32, rise: f32) -> vec2f {
    let radius = planet_radius + height;
    let level = sqrt(1.5707963 * radius / thinning);
    let upward = thinning * exp(-height / thinning) * level / ((level - 1.0) * abs(rise) + 1.0);
    let lowest = radius * sqrt(saturate(1.0 - rise * rise)) - planet_radius;
    let whole = 2.0 * thinning * level * exp(min(-lowest / thinning, vec2(20.0)));
    return select(whole - upward, upward, rise >= 0.0);
}

/// The share of sunlight that reaches the ground.
fn sun_transmittance(to_sun: vec3f, haze: f32) -> vec3f {
    return exp(-extinction(columns_above(eye_height, to_sun.y), haze));
}

/// How droplets share out light by the angle that it turns (Henyey and Greenstein 1941). `forward` is the mean cosine.
fn forward_phase(cosine: f32, forward: f32) -> f32 {
    let spread = 1.0 + forward * forward - 2.0 * forward * cosine;
    return (1.0 - forward * forward) / (12.566371 * spread * sqrt(spread));
}

/// Of the air and of the aerosols.
fn phases(cosine: f32) -> vec2f {
    return vec2(0.75 / 12.566371 * (1.0 + cosine * cosine), forward_phase(cosine, 0.76));
}

/// Over `distance` from the eye, in so many steps.
fn scatter(direction: vec3f, distance: f32, to_sun: vec3f, sunlight: vec3f, haze: f32, steps: i32) -> Scattering {
    let phase = phases(dot(direction, to_sun));
    var air = Scattering(vec3(0.0), vec3(1.0));
    for (var step = 0; step < steps; step++) {
        // The steps lengthen with distance, as the air thins.
        let ends = vec2(f32(step), f32(step + 1)) / f32(steps);
        let span = ends * ends * distance;
        let place = vec3(0.0, planet_radius + eye_height, 0.0) + direction * (0.5 * (span.x + span.y));
        let height = max(length(place) - planet_radius, 0.0);
        let rise = dot(normalize(place), to_sun);
        let density = exp(-height / thinning);

        let sun = exp(-extinction(columns_above(height, rise), haze));
        let around = skylight * smoothstep(-0.15, 0.0, rise) * mix(0.15, 1.0, sqrt(saturate(rise)));
        let source = rayleigh * density.x * (sun * phase.x + around) + mie * haze * density.y * (sun * phase.y + around);
        let loss = extinction(density, haze) + 1e-9;
        let passed = exp(-loss * (span.y - span.x));
        air.added += air.through * source * (1.0 - passed) / loss;
        air.through *= passed;
    }
    air.added *= lift * sunlight;
    return air;
}

/// The radiance from a direction, without the sun's disc. Below the horizon is level ground that fades into it.
fn sky_light(direction: vec3f, to_sun: vec3f, sunlight: vec3f, haze: f32) -> vec3f {
    let above = normalize(vec3(direction.x, max(direction.y, 1e-3), direction.z));
    let along = planet_radius * above.y;
    let to_space = sqrt(along * along + air_top * (2.0 * planet_radius + air_top)) - along;
    let sky = scatter(above, to_space, to_sun, sunlight, haze, 12).added;

    let lit = sun_transmittance(to_sun, haze) * (saturate(to_sun.y) / 3.14159265) + lift * skylight * smoothstep(-0.15, 0.5, to_sun.y);
    return mix(sky, ground_albedo * lit * sunlight, smoothstep(0.0, 0.08, -direction.y));
}

/// What the sun itself adds. `blur` is a pixel's width in radians: a disc smaller than that is spread out.
fn sun_disc(direction: vec3f, to_sun: vec3f, sunlight: vec3f, haze: f32, blur: f32) -> vec3f {
    let radius = max(sun_radius, blur);
    let cover = saturate((radius - distance(direction, to_sun)) / max(blur, 1e-6) + 0.5) * step(0.0, direction.y);
    // Its true radiance would overflow a half float, and swamp any bloom.
    return sunlight * sun_transmittance(to_sun, haze) * (cover * 200.0 * (sun_radius * sun_radius) / (radius * radius));
}
