uniform float look; // 0: lit, 1: an edge, 2: a veil.
uniform vec4 paint;
uniform vec4 tint;
uniform vec4 edge_colour;
uniform float opacity;
uniform vec4 world_up;
uniform vec4 section;

in vec3 seen;
in vec3 seen_normal;
in vec4 own_colour;

#ifdef TEXTURED
uniform sampler2D picture;
uniform float has_image;
in vec2 seen_spot;
#endif

out vec4 result;

// The lights travel with the eye, so that no side is ever in the dark.
const vec3 KEY = normalize(vec3(-0.45, 0.65, 0.62));
const vec3 FILL = normalize(vec3(0.8, -0.1, 0.45));

// Squares and roots stand in for the sRGB curve.
vec3 light(vec3 colour, vec3 facet)
{
  vec3 to_viewer = orthographic > 0.5 ? vec3(0.0, 0.0, 1.0) : normalize(-seen);
  vec3 normal = normalize(seen_normal);

  // Both sides are lit, since real meshes have faces that point the wrong way.
  if (dot(normal, facet) < 0.0)
    normal = -normal;

  float sky = mix(0.16, 0.36, 0.5 + 0.5 * dot(normal, world_up.xyz));
  float key = 0.62 * max((dot(normal, KEY) + 0.15) / 1.15, 0.0);
  float fill = 0.2 * max(dot(normal, FILL), 0.0);
  float gloss = 0.09 * pow(max(dot(normal, normalize(KEY + to_viewer)), 0.0), 36.0);
  float rim = 0.05 * pow(1.0 - min(abs(dot(normal, to_viewer)), 1.0), 3.0);

  return sqrt((colour * colour + 0.004) * (sky + key + fill) + gloss + rim);
}

void main()
{
  vec3 colour = own_colour.rgb;

#ifdef TEXTURED
  colour = mix(colour, texture(picture, seen_spot).rgb, look == 1.0 ? 0.0 : has_image);
#endif

  colour = mix(colour, paint.rgb, paint.a);

  // A tint goes over grey, or it would cancel against the opposite colour.
  colour = mix(colour, vec3(0.4 + dot(colour, vec3(0.16, 0.32, 0.06))), min(2.0 * tint.a, 1.0));
  colour = mix(colour, tint.rgb, tint.a);

  vec3 facet = cross(dFdx(seen), dFdy(seen));

#ifdef SECTION
  if (dot(section, vec4(seen, 1.0)) > 0.0)
    discard;
#endif

  if (look > 1.5) {
    vec3 to_viewer = orthographic > 0.5 ? vec3(0.0, 0.0, 1.0) : normalize(-seen);
    float grazing = 1.0 - abs(dot(normalize(seen_normal), to_viewer));

    result = vec4(mix(colour, light(colour, facet), 0.5), opacity * (0.55 + 1.9 * grazing * grazing));
  } else if (look > 0.5) {
    result = edge_colour.a > 0.0 ? edge_colour : vec4(0.3 * colour, 0.25 + 0.3 * opacity);
  } else if (section.xyz != vec3(0.0) && !gl_FrontFacing) {
    // What is seen of a solid's inside is hatched, and passes for the cut face.
    float hatch = step(6.5, mod(gl_FragCoord.x + gl_FragCoord.y, 8.0));

    result = vec4(mix(colour, vec3(0.9, 0.45, 0.2), 0.45) * (0.85 - 0.25 * hatch), opacity);
  } else {
    result = vec4(light(colour, facet), own_colour.a * opacity);
  }

  result = filter_for_eye(result);
}
