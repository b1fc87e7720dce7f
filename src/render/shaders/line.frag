noperspective in vec2 place;
flat in vec2 extent;
flat in vec4 colour;

out vec4 result;

void main()
{
  float away = length(vec2(place.x - clamp(place.x, 0.0, extent.x), place.y));

  result = vec4(colour.rgb, colour.a * clamp(extent.y + 0.5 - away, 0.0, 1.0));
}
