#include "formats/vrml/writer.h"

#include "base/number.h"
#include "formats/export/posed.h"

#define METRE 1000.0

typedef struct {
  GString *text;
  GHashTable *names; /* Those that DEF has given. */
  GPtrArray *looks;  /* The name of each look that has been written. */
} Writer;

static void
append_vec3 (GString *text, const char *before, MtVec3 v, int digits)
{
  g_string_append_printf (text, "%s%s %s %s", before, mt_number_significant (v.x, digits).text,
                          mt_number_significant (v.y, digits).text,
                          mt_number_significant (v.z, digits).text);
}

static void
append_rotation (GString *text, const char *before, const MtTransform *frame)
{
  const MtQuaternion q = mt_transform_to_quaternion (frame);
  const MtVec3 axis = { q.x, q.y, q.z };
  const double sine = mt_vec3_length (axis);

  append_vec3 (text, before, sine > 0 ? mt_vec3_normalize (axis) : mt_vec3_unit (MT_AXIS_Z), 12);
  g_string_append_printf (text, " %s", mt_number_rounded (2 * atan2 (sine, q.w), 12).text);
}

static MtVec3
to_shares (MtColour colour)
{
  return mt_vec3 (colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0);
}

/* A name that VRML allows and that is not in use. The writer owns it. */
static const char *
make_name (const Writer *writer, const char *wanted, const char *suffix)
{
  g_autofree char *legal =
    g_strdelimit (g_strconcat (g_ascii_isdigit (*wanted) || strchr ("+-", *wanted) ? "_" : "",
                               wanted, suffix, NULL),
                  " \"#',.[\\]{}", '_');
  char *name = g_strdup (legal);

  for (guint number = 2; g_hash_table_contains (writer->names, name); number++) {
    g_free (name);
    name = g_strdup_printf ("%s_%u", legal, number);
  }

  g_hash_table_add (writer->names, name);
  return name;
}

static void
append_vertices (const Writer *writer, const MtPosedLook *look, const char *points,
                 const char *normals)
{
  const MtShadedVertex *first = (const MtShadedVertex *) look->vertices->data;
  const MtShadedVertex *end = first + look->vertices->len;

  g_string_append_printf (writer->text, "coord DEF %s Coordinate { point [", points);
  for (const MtShadedVertex *v = first; v < end; v++)
    append_vec3 (
      writer->text, "\n",
      mt_vec3_scale (mt_vec3 (v->position[0], v->position[1], v->position[2]), 1 / METRE), 8);

  g_string_append_printf (writer->text, " ] }\nnormal DEF %s Normal { vector [", normals);
  for (const MtShadedVertex *v = first; v < end; v++)
    append_vec3 (writer->text, "\n", mt_vec3 (v->normal[0], v->normal[1], v->normal[2]), 4);

  if (look->by_vertex)
    g_string_append (writer->text, " ] }\ncolor Color { color [");
  for (const MtShadedVertex *v = first; v < end && look->by_vertex; v++)
    append_vec3 (writer->text, "\n", to_shares (v->colour), 4);

  g_string_append (writer->text, " ] }\n");
}

static void
append_look (const Writer *writer, const MtPosedLook *look, const char *owner)
{
  const char *name = make_name (writer, owner, "_looks");
  const char *points = make_name (writer, owner, "_points");
  const char *normals = make_name (writer, owner, "_normals");
  GString *text = writer->text;

  g_ptr_array_add (writer->looks, (gpointer) name);
  g_string_append_printf (text, "DEF %s Group { children [\n", name);

  for (guint i = 0; i < look->patches->len; i++) {
    const MtPosedPatch *patch = &g_array_index (look->patches, MtPosedPatch, i);
    const guint32 *indices = (const guint32 *) patch->indices->data;

    append_vec3 (text, "Shape {\nappearance Appearance { material Material { diffuseColor ",
                 to_shares (patch->colour), 4);
    g_string_append_printf (text, " transparency %s } }\ngeometry IndexedFaceSet {\nsolid FALSE\n",
                            mt_number (1 - patch->colour.alpha / 255.0).text);

    if (i == 0)
      append_vertices (writer, look, points, normals);
    else
      g_string_append_printf (text, "coord USE %s\nnormal USE %s\n", points, normals);

    g_string_append (text, "coordIndex [");
    for (guint k = 0; k < patch->indices->len; k += 3)
      g_string_append_printf (text, "\n%u %u %u -1", indices[k], indices[k + 1], indices[k + 2]);
    g_string_append (text, " ] } }\n");
  }

  g_string_append (text, "] }\n");
}

/* Browsers take y for up, so without this they would show the robot lying down. */
static void
append_viewpoint (GString *text, MtBox box)
{
  const MtVec3 back = mt_vec3_normalize (mt_vec3 (1, -1, 0.6));
  const MtVec3 right = mt_vec3_normalize (mt_vec3_cross (mt_vec3_unit (MT_AXIS_Z), back));

  append_vec3 (text, "Viewpoint { description \"Upright\" position ",
               mt_vec3_scale (mt_vec3_step (mt_box_centre (box), back, 1.5 * mt_box_diagonal (box)),
                              1 / METRE),
               6);
  append_rotation (text, " orientation ",
                   &(MtTransform){ .axes = { right, mt_vec3_cross (back, right), back } });
  g_string_append (text, " }\nNavigationInfo { type \"EXAMINE\" }\n");
}

GBytes *
mt_vrml_write (const MtScene *scene)
{
  static const char *const reserved[] = { "DEF",          "USE",   "PROTO",   "EXTERNPROTO",
                                          "IS",           "ROUTE", "TO",      "NULL",
                                          "TRUE",         "FALSE", "eventIn", "eventOut",
                                          "exposedField", "field" };
  g_auto (MtPosed) posed = mt_posed_new (scene);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) looks = g_ptr_array_new ();
  const Writer writer = { g_string_new ("#VRML V2.0 utf8\n# From Mortise, in metres, with z up\n"),
                          names, looks };

  for (gsize i = 0; i < G_N_ELEMENTS (reserved); i++)
    g_hash_table_add (names, g_strdup (reserved[i]));
  if (posed.nodes->len > 0)
    append_viewpoint (writer.text, mt_scene_get_bounds (scene, MT_NO_PART));

  for (guint i = 0; i < posed.nodes->len; i++) {
    const MtPosedNode *node = &g_array_index (posed.nodes, MtPosedNode, i);
    const guint next_depth = i + 1 < posed.nodes->len ? node[1].depth : 0;

    g_string_append_printf (writer.text, "DEF %s Transform {\n",
                            make_name (&writer, node->part->name, ""));
    append_vec3 (writer.text, "translation ", mt_vec3_scale (node->frame.origin, 1 / METRE), 12);
    append_rotation (writer.text, "\nrotation ", &node->frame);
    g_string_append (writer.text, "\nchildren [\n");

    if (node->look == (int) looks->len)
      append_look (&writer, &g_array_index (posed.looks, MtPosedLook, node->look),
                   node->part->name);
    else if (node->look >= 0)
      g_string_append_printf (writer.text, "USE %s\n",
                              (const char *) g_ptr_array_index (looks, node->look));

    for (guint depth = next_depth; depth <= node->depth; depth++)
      g_string_append (writer.text, "] }\n");
  }

  return g_string_free_to_bytes (writer.text);
}
