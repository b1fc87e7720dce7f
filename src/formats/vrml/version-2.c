/* The pass that gives VRML97's nodes their meaning: it walks the groups and collects the shapes. */
#include "formats/vrml/geometry.h"
#include "formats/vrml/walk.h"

gboolean
mt_vrml_walk_children (MtVrmlWalk *walk, const MtVrmlNode *node, const char *name,
                       MtTransform transform)
{
  const MtVrmlField *field = mt_vrml_node_get_field (node, name);

  for (guint i = 0; field && field->nodes && i < field->nodes->len; i++)
    if (!mt_vrml_walk_node (walk, g_ptr_array_index (field->nodes, i), transform))
      return FALSE;

  return TRUE;
}

static gboolean
walk_children (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  return mt_vrml_walk_children (walk, node, "children", transform);
}

static gboolean
walk_transform (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  return mt_vrml_walk_apply_transform (walk, node, "scale", &transform) &&
         walk_children (walk, node, transform);
}

/* Writers that also know X3D use its name for the list. */
static const char *
name_list (const MtVrmlNode *node, const char *name)
{
  return mt_vrml_node_get_field (node, name) ? name : "children";
}

static gboolean
walk_switch (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  double choice = -1;

  if (!mt_vrml_node_get_numbers (node, "whichChoice", 1, &choice, walk->error))
    return FALSE;

  const MtVrmlNode *chosen =
    choice >= 0 && choice < G_MAXINT
      ? mt_vrml_node_get_child (node, name_list (node, "choice"), (guint) choice)
      : NULL;

  return !chosen || mt_vrml_walk_node (walk, chosen, transform);
}

/* The first level is the finest. */
static gboolean
walk_levels (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const MtVrmlNode *finest = mt_vrml_node_get_child (node, name_list (node, "level"), 0);

  return !finest || mt_vrml_walk_node (walk, finest, transform);
}

static gboolean
read_colour (const MtVrmlNode *shape, MtColour *colour)
{
  const MtVrmlNode *material =
    mt_vrml_node_get_node (mt_vrml_node_get_node (shape, "appearance"), "material");
  MtVec3 diffuse = { 0.8, 0.8, 0.8 };
  MtVec3 emissive = MT_VEC3_ZERO;
  double transparency = 0;

  if (!mt_vrml_node_get_vec3 (material, "diffuseColor", &diffuse, NULL) ||
      !mt_vrml_node_get_vec3 (material, "emissiveColor", &emissive, NULL) ||
      !mt_vrml_node_get_numbers (material, "transparency", 1, &transparency, NULL))
    return FALSE;

  const MtVec3 lit = mt_vec3_max (diffuse, emissive);

  *colour =
    material ? mt_colour_from_shares (lit.x, lit.y, lit.z, 1 - transparency) : MT_COLOUR_DEFAULT;
  return TRUE;
}

static gboolean
walk_shape (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const MtVrmlNode *geometry = mt_vrml_node_get_node (node, "geometry");
  const MtVrmlGeometryFunc add = mt_vrml_geometry_lookup (geometry);
  MtVrmlPatch patch = { .builder = walk->builder,
                        .count = &walk->triangles,
                        .transform = transform,
                        .colour = MT_COLOUR_DEFAULT,
                        .warnings = walk->warnings };

  if (!add)
    return !geometry || mt_vrml_walk_skip_geometry (walk, geometry);

  mt_vrml_walk_mark (walk, node);
  if (!read_colour (node, &patch.colour))
    mt_vrml_patch_warn (&patch, node->file->path, node->line,
                        _ ("Ignored a Material that is damaged."));

  return add (geometry, &patch, walk->error);
}

/* H-Anim has a PROTO named Joint too, as may anyone. */
static gboolean
is_other_joint (const MtVrmlNode *instance)
{
  return mt_vrml_node_is (instance, "Joint") &&
         !mt_vrml_node_get_field (instance->prototype, "jointType");
}

gboolean
mt_vrml_walk_node (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  static const struct {
    const char *type;
    gboolean (*walk) (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform);
  } kinds[] = {
    { "Shape", walk_shape },
    { "Transform", walk_transform },
    { "Group", walk_children },
    { "Anchor", walk_children },
    { "Billboard", walk_children },
    { "Collision", walk_children },
    { "Switch", walk_switch },
    { "LOD", walk_levels },
    { "Inline", mt_vrml_walk_inline },
    { "Humanoid", mt_vrml_walk_humanoid },
    { "Joint", mt_vrml_walk_humanoid },
    { "Segment", mt_vrml_walk_humanoid },
  };

  const char *outer = walk->name;

  for (const MtVrmlNode *form = node;; form = form->expansion) {
    for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
      if (!mt_vrml_node_is (form, kinds[i].type) ||
          (form->expansion && (kinds[i].walk != mt_vrml_walk_humanoid || is_other_joint (form))))
        continue;

      walk->name = node->name && kinds[i].walk != walk_shape ? node->name : outer;

      const gboolean walked =
        mt_vrml_walk_enter (walk, form) && kinds[i].walk (walk, form, transform);

      walk->name = outer;
      walk->depth--;
      return walked;
    }

    if (!form->expansion)
      return mt_vrml_walk_skip (walk, form);
  }
}

gboolean
mt_vrml_walk_version_2 (MtVrmlWalk *walk, const MtVrmlNode *root, MtTransform transform)
{
  return walk_children (walk, root, transform);
}
