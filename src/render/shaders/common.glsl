#version 330 core
// Goes before every shader.

uniform vec4 lens; // Zoom in x and y, and the near and far distances.
uniform float orthographic;

vec4 project(vec3 seen)
{
  float near = lens.z, far = lens.w, depth = -seen.z;

  if (orthographic > 0.5)
    return vec4(seen.xy * lens.xy, (2.0 * depth - far - near) / (far - near), 1.0);

  return vec4(seen.xy * lens.xy, (depth * (far + near) - 2.0 * far * near) / (far - near), depth);
}

// The corners of one triangle that covers the view.
vec2 cover_corner(int index)
{
  return vec2(index == 1 ? 3.0 : -1.0, index == 2 ? 3.0 : -1.0);
}
