#include "formats/vrml/fields.h"

#include "base/text.h"

#define MOST_WARNINGS 20

typedef struct {
  const char *type;
  const char *fields[16];
} Kind;

static const Kind kinds[] = {
  { "Box", { "size" } },
  { "Cone", { "bottomRadius", "height", "side", "bottom" } },
  { "Coordinate", { "point" } },
  { "Cylinder", { "radius", "height", "side", "bottom", "top" } },
  { "Extrusion",
    { "crossSection", "spine", "scale", "orientation", "beginCap", "endCap", "ccw", "convex",
      "solid", "creaseAngle" } },
  { "Group", { "children", "bboxCenter", "bboxSize" } },
  { "IndexedFaceSet",
    { "coord", "coordIndex", "ccw", "convex", "solid", "creaseAngle", "color", "colorIndex",
      "colorPerVertex", "normal", "normalIndex", "normalPerVertex", "texCoord", "texCoordIndex" } },
  { "Inline", { "url", "bboxCenter", "bboxSize" } },
  { "Shape", { "appearance", "geometry" } },
  { "Sphere", { "radius" } },
  { "Transform",
    { "children", "translation", "rotation", "scale", "scaleOrientation", "center", "bboxCenter",
      "bboxSize" } },
};

static const Kind *
find_kind (const MtVrmlNode *node)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (mt_vrml_node_is (node, kinds[i].type))
      return &kinds[i];

  return NULL;
}

void
mt_vrml_warn_of_unknown_fields (const MtVrmlFile *file, MtWarnings *warnings)
{
  guint count = 0;

  for (guint i = 0; i < file->nodes->len; i++) {
    const MtVrmlNode *node = g_ptr_array_index (file->nodes, i);
    const Kind *kind = node->file == file && !node->prototype ? find_kind (node) : NULL;

    for (guint k = 0; kind && k < node->fields->len; k++) {
      const MtVrmlField *field = &g_array_index (node->fields, MtVrmlField, k);

      if (field->is || mt_text_index (kind->fields, field->name) >= 0)
        continue;
      if (++count > MOST_WARNINGS)
        return;

      g_autofree char *hint = mt_text_suggest (field->name, kind->fields);

      mt_warn_at (warnings, file->path, field->line, _ ("Ignored “%s”, which is no field of %s.%s"),
                  field->name, node->type, hint);
    }
  }
}

gboolean
mt_vrml_field_is_looks (const MtVrmlNode *node, const MtVrmlField *field)
{
  static const char *const types[] = {
    "Appearance",
    "Color",
    "Material",
    "Normal",
    "Texture2Transform",
    "TextureCoordinate",
    "TextureCoordinate2",
    "TextureTransform",
    NULL,
  };
  static const char *const names[] = { "appearance", "color",    "creaseAngle",
                                       "normal",     "texCoord", NULL };

  return g_strv_contains (types, node->type) || g_strv_contains (names, field->name);
}
