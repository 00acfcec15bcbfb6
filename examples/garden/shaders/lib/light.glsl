// A line of light: 1 on it, and a half at `width` from it.
float thread(float away, float width) {
    float t = away / width;
    return 1.0 / (1.0 + t * t * t * t);
}

float halo(vec2 away, vec2 radii) {
    vec2 t = away / radii;
    return exp(-dot(t, t));
}
