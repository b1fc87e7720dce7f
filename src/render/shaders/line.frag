in vec2 place;
in float depth;
flat in vec2 extent;
flat in vec4 own_colour;

out vec4 result;

void main()
{
  float away = length(vec2(place.x - clamp(place.x, 0.0, extent.x), place.y));

  result = filter_for_eye(vec4(own_colour.rgb, own_colour.a * clamp(extent.y + 0.5 - away, 0.0, 1.0)));
  gl_FragDepth = clamped_depth(vec2(depth, 1.0));
}
