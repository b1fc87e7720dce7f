// Casts a ray for each pixel at the floor, z = 0. Lengths are in grid cells.
uniform mat4x3 eye;
uniform vec4 spread;        // Tangents in x and y, the target's distance, and 1 if orthographic.
uniform vec4 world_origin;  // With w: how far the finest lines have faded.
uniform vec4 shadow_square; // Its centre, and half its side.
uniform vec4 x_colour;
uniform vec4 y_colour;
uniform float dark;
uniform sampler2D shadow;

in vec2 place;

out vec4 result;

float grid(vec2 point, vec2 pixel)
{
  vec2 lines = 1.0 - min(abs(fract(point - 0.5) - 0.5) / pixel, 1.0);

  // Lines that crowd into a few pixels would shimmer.
  return max(lines.x, lines.y) * (1.0 - smoothstep(0.1, 0.4, max(pixel.x, pixel.y)));
}

void main()
{
  vec3 top = mix(vec3(0.975, 0.978, 0.984), vec3(0.19, 0.2, 0.225), dark);
  vec3 bottom = mix(vec3(0.87, 0.885, 0.91), vec3(0.125, 0.13, 0.15), dark);
  vec3 colour = mix(bottom, top, 0.5 + 0.5 * place.y);

  vec2 aside = place * spread.xy + slant.xy;
  vec3 start = eye * vec4(aside * spread.z * spread.w, 0.0, 1.0);
  vec3 direction = eye * vec4(aside * (1.0 - spread.w), -1.0, 0.0);
  float travel = -start.z / direction.z;
  vec2 point = start.xy + travel * direction.xy;
  vec2 pixel = max(fwidth(point), 1e-6);
  float shade = texture(shadow, (point - shadow_square.xy) / shadow_square.w * 0.5 + 0.5).r;

  if (abs(direction.z) > 1e-4 && (travel > 0.0 || spread.w > 0.5)) {
    vec2 target = (eye * vec4(0.0, 0.0, -spread.z, 1.0)).xy;
    float fade = 1.0 - smoothstep(0.15 * spread.z, 1.1 * spread.z, distance(point, target));
    float lines = max((1.0 - world_origin.w) * 0.6 * grid(point, pixel),
                      max(mix(1.0, 0.6, world_origin.w) * grid(point / 10.0, pixel / 10.0),
                          world_origin.w * grid(point / 100.0, pixel / 100.0)));
    vec2 axes = 1.0 - min(abs(point - world_origin.xy) / (1.2 * pixel), 1.0);

    colour = mix(colour, vec3(dark), mix(0.2, 0.16, dark) * lines * fade);
    colour = mix(colour, x_colour.rgb, 0.6 * axes.y * fade);
    colour = mix(colour, y_colour.rgb, 0.6 * axes.x * fade);
    colour *= 1.0 - mix(0.36, 0.6, dark) * shade;
  }

  result = filter_for_eye(vec4(colour, 1.0));
}
