// Clouds of gas, and stars that drift past.
#define QUADS 183

const float FOOT = 0.07;    // The keys are named down here in small type, so it has no detail.

// The x of something that drifts left, and comes round again once it is out of sight.
float drifting(float start, float speed, float margin) {
    return fract(start - seconds * speed / (wide() + 2.0 * margin)) * (wide() + 2.0 * margin) - margin;
}

// Three clouds of gas, and then stars. The nearer are larger, and pass more quickly.
vec2 place(int n) {
    float sway = 0.03 * sin(seconds * 0.05 + 2.0 * float(n));
    if (n == 0) return glow(vec2(0.06 * wide() + sway, 0.1), vec2(0.55, 0.4), mix(colors.accent, colors.line, 0.4), 0.7);
    if (n == 1) return glow(vec2(0.95 * wide(), 0.9 + sway), vec2(0.5, 0.36), mix(colors.danger, colors.line, 0.3), 0.6);
    if (n == 2) return glow(vec2(0.99 * wide() - sway, 0.62), vec2(0.26, 0.3), colors.line, 0.5);
    float near = pow(chance(n, 0), 3.0);
    vec2 middle = vec2(drifting(chance(n, 1), 0.001 + 0.005 * near, 0.02), mix(FOOT, 1.0, chance(n, 2)));
    float radius = max(0.0018 + 0.0022 * near, 1.2 / size.y);
    crisp = 1.6;
    float breath = 0.85 + 0.15 * sin(seconds * 0.5 + 40.0 * chance(n, 3));
    return glow(middle, vec2(radius), n % 5 == 0 ? colors.danger : colors.accent, breath);
}
