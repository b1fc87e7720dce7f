#include "base/json.h"

char *
mt_json_to_text (JsonObject *object, gboolean pretty)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  char *text = json_to_string (root, pretty);
  char *to = text;
  gboolean in_string = FALSE;
  gboolean in_exponent = FALSE;

  for (const char *from = text; *from; from++) {
    if (in_exponent && *from == '.') {
      from++;
      continue;
    }

    if (*from == '\\')
      *to++ = *from++;
    else if (*from == '"')
      in_string = !in_string;

    in_exponent = !in_string && (*from == 'e' || (in_exponent && strchr ("+-0123456789", *from)));
    *to++ = *from;
  }

  *to = '\0';
  return text;
}
