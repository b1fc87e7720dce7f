// Goes before every shader. All of them are both GLSL 3.30 and GLSL ES 3.00.
precision highp float;

uniform vec4 lens; // Zoom in x and y, and the near and far distances.
uniform float orthographic;
uniform float grey; // 1 for an eye behind a red glass.
uniform vec4 slant; // Of an off-axis frustum.

vec4 project(vec3 seen)
{
  float near = lens.z, far = lens.w, depth = -seen.z;

  if (orthographic > 0.5)
    return vec4(seen.xy * lens.xy, (2.0 * depth - far - near) / (far - near), 1.0);

  seen.xy -= slant.xy * depth;
  return vec4(seen.xy * lens.xy, (depth * (far + near) - 2.0 * far * near) / (far - near), depth);
}

// The corners of one triangle that covers the view.
vec2 cover_corner(int index)
{
  return vec2(index == 1 ? 3.0 : -1.0, index == 2 ? 3.0 : -1.0);
}

// Marks may reach beyond the depth range, and OpenGL ES cannot be told to clamp them. So they are
// drawn flat, where nothing is clipped, and each fragment works out its own depth.
float clamped_depth(vec2 z_and_w)
{
  return clamp(0.5 + 0.5 * z_and_w.x / z_and_w.y, 0.0, 1.0);
}

// That eye would otherwise take a red part for white, where the other sees it black.
vec4 filter_for_eye(vec4 colour)
{
  return vec4(mix(colour.rgb, vec3(dot(colour.rgb, vec3(0.0, 0.7, 0.3))), grey), colour.a);
}
