/* The pass for VRML 1.0, where a node changes a state that the nodes after it inherit, and a
 * Separator keeps such changes to itself. */
#include "formats/vrml/face-set.h"
#include "formats/vrml/walk.h"
#include "geometry/primitive.h"

#define SWITCH_ALL (-3)

typedef struct {
  MtTransform transform;

  /* The latest node of each kind, or NULL. */
  const MtVrmlNode *coordinates;
  const MtVrmlNode *material;
  const MtVrmlNode *material_binding;
  const MtVrmlNode *hints;
} State;

static gboolean walk_node (MtVrmlWalk *walk, const MtVrmlNode *node, State *state);

/* Whether the enum or bit mask in the field includes @word. */
static gboolean
says (const MtVrmlNode *node, const char *name, const char *word)
{
  const MtVrmlField *field = mt_vrml_node_get_field (node, name);

  for (guint i = 0; field && field->strings && i < field->strings->len; i++)
    if (strstr (g_ptr_array_index (field->strings, i), word))
      return TRUE;

  return FALSE;
}

static gboolean
walk_group (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  for (guint i = 0; mt_vrml_node_get_child (node, "children", i); i++)
    if (!walk_node (walk, mt_vrml_node_get_child (node, "children", i), state))
      return FALSE;

  return TRUE;
}

static gboolean
walk_separator (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  State own = *state;

  return walk_group (walk, node, &own);
}

static gboolean
walk_transform_separator (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  const MtTransform before = state->transform;
  const gboolean walked = walk_group (walk, node, state);

  state->transform = before;
  return walked;
}

static gboolean
walk_switch (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  double choice = mt_vrml_node_is (node, "LOD") ? 0 : -1;

  if (!mt_vrml_node_get_numbers (node, "whichChild", 1, &choice, walk->error))
    return FALSE;
  if (choice == SWITCH_ALL)
    return walk_group (walk, node, state);

  const MtVrmlNode *chosen = choice >= 0 && choice < G_MAXINT
                               ? mt_vrml_node_get_child (node, "children", (guint) choice)
                               : NULL;

  return !chosen || walk_node (walk, chosen, state);
}

/* Translation, Rotation and Scale each have one of Transform's fields. */
static gboolean
apply_transform (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  return mt_vrml_walk_apply_transform (walk, node, "scaleFactor", &state->transform);
}

/* Open Inventor's, which some VRML 1.0 files use. */
static gboolean
apply_axis_rotation (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  const MtVec3 axis = mt_vec3_unit (says (node, "axis", "Y") + 2 * says (node, "axis", "Z"));
  double angle = 0;

  if (!mt_vrml_node_get_numbers (node, "angle", 1, &angle, walk->error))
    return FALSE;

  state->transform = mt_transform_compose (state->transform, mt_transform_rotation (axis, angle));
  return TRUE;
}

/* The matrix is written for row vectors. */
static gboolean
apply_matrix (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  double m[] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };

  if (!mt_vrml_node_get_numbers (node, "matrix", G_N_ELEMENTS (m), m, walk->error))
    return FALSE;

  const MtTransform own = { { { m[0], m[1], m[2] }, { m[4], m[5], m[6] }, { m[8], m[9], m[10] } },
                            { m[12], m[13], m[14] } };

  if (mt_transform_determinant (&own) == 0 || m[15] == 0)
    return mt_fail_at (walk->error, node->file->path, node->line,
                       _ ("A scale of zero would flatten the geometry."));

  state->transform = mt_transform_compose (
    state->transform,
    mt_transform_compose (mt_transform_scaling (mt_vec3_scale (MT_VEC3_ONE, 1 / m[15])), own));
  return TRUE;
}

static gboolean
remember (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  if (mt_vrml_node_is (node, "Coordinate3"))
    state->coordinates = node;
  if (mt_vrml_node_is (node, "Material"))
    state->material = node;
  if (mt_vrml_node_is (node, "MaterialBinding"))
    state->material_binding = node;
  if (mt_vrml_node_is (node, "ShapeHints"))
    state->hints = node;

  return TRUE;
}

/* A material is a list of colours. The patch gets the first. */
static void
make_patch (MtVrmlWalk *walk, const State *state, MtVrmlPatch *patch, MtVrmlList *colours)
{
  MtVrmlList transparency = { 0 };

  *patch = (MtVrmlPatch){ .builder = walk->builder,
                          .count = &walk->triangles,
                          .transform = state->transform,
                          .colour = MT_COLOUR_DEFAULT,
                          .warnings = walk->warnings };
  if (!mt_vrml_node_get_list (state->material, "diffuseColor", 3, colours, NULL) ||
      !mt_vrml_node_get_list (state->material, "transparency", 1, &transparency, NULL))
    mt_vrml_patch_warn (patch, state->material->file->path, state->material->line,
                        _ ("Ignored a Material that is damaged."));

  if (colours->count > 0)
    patch->colour =
      mt_colour_from_shares (colours->values[0], colours->values[1], colours->values[2],
                             transparency.count > 0 ? 1 - transparency.values[0] : 1);
}

static void
bind_colours (const MtVrmlNode *node, const State *state, MtVrmlBinding *binding)
{
  const gboolean indexed = says (state->material_binding, "value", "INDEXED");

  binding->per_vertex = says (state->material_binding, "value", "PER_VERTEX");
  binding->in_turn = binding->per_vertex && !indexed;
  binding->cyclic = TRUE;

  if (binding->values.count < 2 || !says (state->material_binding, "value", "PER_"))
    binding->values.count = 0;
  binding->damaged =
    indexed && !mt_vrml_node_get_list (node, "materialIndex", 1, &binding->indices, NULL);

  /* A lone -1 is the default, and means that coordIndex serves. */
  if (binding->indices.count == 1 && binding->indices.values[0] < 0)
    binding->indices.count = 0;
}

static gboolean
add_face_set (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  MtVrmlFaceSet set = { .path = node->file->path, .line = node->line, .crease = 0.5 };
  MtVrmlPatch patch;

  set.ccw = !says (state->hints, "vertexOrdering", "CLOCKWISE") ||
            says (state->hints, "vertexOrdering", "COUNTER");

  make_patch (walk, state, &patch, &set.colours.values);
  bind_colours (node, state, &set.colours);
  mt_vrml_node_get_numbers (state->hints, "creaseAngle", 1, &set.crease, NULL);

  return mt_vrml_node_get_list (state->coordinates, "point", 3, &set.points, walk->error) &&
         mt_vrml_node_get_list (node, "coordIndex", 1, &set.indices, walk->error) &&
         mt_vrml_face_set_add (&set, &patch, walk->error);
}

static gboolean
add_cube (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  MtVec3 size = { 2, 2, 2 };
  MtVrmlPatch patch;
  MtVrmlList colours;

  make_patch (walk, state, &patch, &colours);
  if (!mt_vrml_node_get_numbers (node, "width", 1, &size.x, walk->error) ||
      !mt_vrml_node_get_numbers (node, "height", 1, &size.y, walk->error) ||
      !mt_vrml_node_get_numbers (node, "depth", 1, &size.z, walk->error))
    return FALSE;

  if (!mt_vrml_patch_count (&patch, MT_BOX_TRIANGLES))
    mt_primitive_add_box (patch.builder, patch.transform, patch.colour, mt_vec3_abs (size));
  return TRUE;
}

/* Sphere, Cone and Cylinder are those of VRML97, but for how they name their surfaces. */
static gboolean
add_round (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  static const char *const words[] = { "SIDES", "BOTTOM", "TOP" };
  MtVrmlPatch patch;
  MtVrmlList colours;

  make_patch (walk, state, &patch, &colours);
  for (gsize i = 0; mt_vrml_node_get_field (node, "parts") && i < G_N_ELEMENTS (words); i++)
    if (!says (node, "parts", words[i]) && !says (node, "parts", "ALL"))
      patch.left_out |= MT_SURFACE_SIDE << i;

  return mt_vrml_geometry_lookup (node) (node, &patch, walk->error);
}

static gboolean
walk_inline (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  return mt_vrml_walk_inline (walk, node, state->transform);
}

static gboolean
walk_node (MtVrmlWalk *walk, const MtVrmlNode *node, State *state)
{
  static const struct {
    const char *type;
    gboolean (*walk) (MtVrmlWalk *walk, const MtVrmlNode *node, State *state);
  } kinds[] = {
    { "Separator", walk_separator },
    { "WWWAnchor", walk_separator },
    { "Group", walk_group },
    { "TransformSeparator", walk_transform_separator },
    { "Switch", walk_switch },
    { "LOD", walk_switch },
    { "Transform", apply_transform },
    { "Translation", apply_transform },
    { "Rotation", apply_transform },
    { "Scale", apply_transform },
    { "RotationXYZ", apply_axis_rotation },
    { "MatrixTransform", apply_matrix },
    { "Coordinate3", remember },
    { "Material", remember },
    { "MaterialBinding", remember },
    { "ShapeHints", remember },
    { "IndexedFaceSet", add_face_set },
    { "Cube", add_cube },
    { "Sphere", add_round },
    { "Cone", add_round },
    { "Cylinder", add_round },
    { "WWWInline", walk_inline },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (mt_vrml_node_is (node, kinds[i].type)) {
      const char *outer = walk->name;

      mt_vrml_walk_mark (walk, node);
      walk->name = node->name ? node->name : outer;

      const gboolean walked = mt_vrml_walk_enter (walk, node) && kinds[i].walk (walk, node, state);

      walk->name = outer;
      walk->depth--;
      return walked;
    }
  }

  return mt_vrml_walk_skip (walk, node);
}

gboolean
mt_vrml_walk_version_1 (MtVrmlWalk *walk, const MtVrmlNode *root, MtTransform transform)
{
  return walk_group (walk, root, &(State){ .transform = transform });
}
