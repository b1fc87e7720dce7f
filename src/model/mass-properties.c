#include "model/mass-properties.h"

#include "base/number.h"

/* Cubic millimetres. */
#define CUBIC_METRE 1e9

const MtMaterial mt_materials[] = {
  { "water", N_ ("Default (as water)"), MT_DEFAULT_DENSITY },
  { "wood", N_ ("Birch plywood"), 680 },
  { "abs", N_ ("ABS"), 1040 },
  { "nylon", N_ ("Nylon"), 1140 },
  { "rubber", N_ ("Rubber"), 1200 },
  { "pla", N_ ("PLA"), 1240 },
  { "petg", N_ ("PETG"), 1270 },
  { "acetal", N_ ("Acetal (POM)"), 1410 },
  { "carbon", N_ ("Carbon fibre"), 1600 },
  { "aluminium", N_ ("Aluminium"), 2700 },
  { "titanium", N_ ("Titanium"), 4430 },
  { "steel", N_ ("Steel"), 7850 },
  { "brass", N_ ("Brass"), 8500 },
  { 0 },
};

static gpointer
volume_new (const MtMesh *mesh, gconstpointer data)
{
  static const MtLumpKind kinds[] = {
    [MT_SHAPE_MESH] = MT_LUMP_SHELL,        [MT_SHAPE_BOX] = MT_LUMP_BOX,
    [MT_SHAPE_CYLINDER] = MT_LUMP_CYLINDER, [MT_SHAPE_SPHERE] = MT_LUMP_SPHERE,
    [MT_SHAPE_CAPSULE] = MT_LUMP_CAPSULE,   [MT_SHAPE_ELLIPSOID] = MT_LUMP_SPHERE,
    [MT_SHAPE_HULL] = MT_LUMP_SHELL,        [MT_SHAPE_POLYHEDRON] = MT_LUMP_SHELL,
  };
  const MtPart *part = data;
  g_autofree MtLump *shapes = g_new0 (MtLump, mesh->runs->len);

  for (guint i = 0; i < mesh->runs->len; i++) {
    const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape,
                                           g_array_index (mesh->runs, MtMeshRun, i).body - 1);
    MtVec3 size = shape->size;

    if (mesh->runs->len == 1 && shape->volume.mass > 0) {
      const MtVolume exact = {
        mt_mass_deform (shape->volume, mt_shape_get_transform (shape, part->scale)), MT_VOLUME_EXACT
      };

      return g_memdup2 (&exact, sizeof exact);
    }

    if (shape->kind == MT_SHAPE_CAPSULE) {
      size.z += size.x;
      shapes[i].cap = size.x / 2 / size.z;
    }

    shapes[i].kind = kinds[shape->kind];
    shapes[i].map = mt_transform_compose (mt_shape_get_transform (shape, part->scale),
                                          mt_transform_scaling (size));
  }

  const MtVolume volume = mt_volume_of_shapes (mesh, shapes);

  return g_memdup2 (&volume, sizeof volume);
}

/* Parts share a mesh only if they have the same shapes, so the mesh can keep the answer. */
static MtVolume
measure_shapes (const MtPart *part)
{
  const MtMesh *mesh = mt_part_get_weighed_mesh (part);

  return mesh ? *(const MtVolume *) mt_mesh_derive_with (mesh, MT_MESH_SLOT_VOLUME, volume_new,
                                                         part, g_free)
              : (MtVolume){ 0 };
}

/* Each member is measured as the part that it was. What the link has only for collision stands in
 * for them, and weighs nothing. */
static gpointer
member_volumes_new (const MtMesh *mesh, gconstpointer data)
{
  const MtPart *part = data;
  GArray *volumes = g_array_new (FALSE, FALSE, sizeof (MtVolume));

  for (guint number = 0; number <= mt_part_count_members (part); number++) {
    g_autoptr (GArray) shapes = mt_shapes_copy_member (mt_part_get_built (part), number);
    g_autoptr (MtMesh) baked = NULL;

    for (guint i = shapes->len; number == 0 && i-- > 0;)
      if (g_array_index (shapes, MtShape, i).use == MT_SHAPE_FOR_COLLISION)
        g_array_remove_index (shapes, i);
    mt_shapes_bake_matter (shapes, part->scale, &baked, NULL);

    const MtVolume volume =
      measure_shapes (&(MtPart){ .shapes = shapes, .scale = part->scale, .solid = baked });

    g_array_append_val (volumes, volume);
  }

  return volumes;
}

/* The number 0 stands for the shapes that came with no member. */
static MtVolume
measure_member (const MtPart *part, guint number)
{
  const MtMesh *mesh = mt_part_get_weighed_mesh (part);
  const GArray *volumes =
    mesh ? mt_mesh_derive_with (mesh, MT_MESH_SLOT_MEMBER_VOLUMES, member_volumes_new, part,
                                (GDestroyNotify) g_array_unref)
         : NULL;

  return volumes && number < volumes->len ? g_array_index (volumes, MtVolume, number)
                                          : (MtVolume){ 0 };
}

MtVolume
mt_part_get_volume (const MtPart *part)
{
  MtVolume whole = part->members ? measure_member (part, 0) : measure_shapes (part);

  for (guint number = 1; number <= mt_part_count_members (part); number++) {
    const MtVolume volume = measure_member (part, number);

    whole = (MtVolume){ mt_mass_join (whole.body, volume.body), MAX (whole.method, volume.method) };
  }

  return whole;
}

static MtMass
fill (MtMass volume, double density)
{
  return mt_mass_rescale (volume, volume.mass * density / CUBIC_METRE);
}

static double
get_own_density (const MtPart *part)
{
  return part->mass.density > 0 ? part->mass.density : MT_DEFAULT_DENSITY;
}

MtMass
mt_part_get_member_mass (const MtPart *part, guint number)
{
  const MtMassSpec spec = number > 0 ? mt_part_get_member (part, number)->mass : (MtMassSpec){ 0 };
  const MtMass volume = measure_member (part, number).body;

  if (spec.source == MT_MASS_BY_DENSITY)
    return fill (volume, spec.density > 0 ? spec.density : get_own_density (part));
  return spec.source == MT_MASS_TYPED && spec.given.mass > 0
           ? mt_mass_rescale (volume, spec.given.mass)
           : spec.given;
}

MtMass
mt_part_sum_members (const MtPart *part)
{
  MtMass whole = { 0 };

  for (guint number = 0; number <= mt_part_count_members (part); number++)
    whole = mt_mass_join (whole, mt_part_get_member_mass (part, number));

  return whole;
}

MtMass
mt_part_get_mass_at_density (const MtPart *part, double density)
{
  return fill (mt_part_get_volume (part).body, density);
}

MtMass
mt_part_get_mass (const MtPart *part)
{
  if (part->mass.source == MT_MASS_GIVEN || mt_part_is_weightless (part))
    return part->mass.given;
  if (part->mass.source == MT_MASS_BY_DENSITY)
    return part->members ? mt_part_sum_members (part)
                         : mt_part_get_mass_at_density (part, get_own_density (part));

  const MtMass members = part->members ? mt_part_sum_members (part) : (MtMass){ 0 };

  return mt_mass_rescale (members.mass > 0 ? members : mt_part_get_volume (part).body,
                          part->mass.given.mass);
}

double
mt_part_get_density (const MtPart *part)
{
  if (part->mass.source == MT_MASS_BY_DENSITY && !part->members)
    return get_own_density (part);

  const double volume = mt_part_get_volume (part).body.mass;

  return volume > 0 ? mt_part_get_mass (part).mass / volume * CUBIC_METRE : 0;
}

double
mt_part_get_friction (const MtPart *part)
{
  return part->has_friction ? part->friction : MT_DEFAULT_FRICTION;
}

char *
mt_part_describe_estimate (const MtPart *part)
{
  if (part->mass.source == MT_MASS_GIVEN || mt_part_is_weightless (part))
    return NULL;

  switch (mt_part_get_volume (part).method) {
  case MT_VOLUME_CAPPED:
    return g_strdup_printf (
      _ (
        "The mesh of “%s” is open. Its volume is an estimate, with each hole closed over its rim."),
      part->name);
  case MT_VOLUME_SHEET:
    return g_strdup_printf (
      _ (
        "The mesh of “%s” is open or flat, and encloses nothing. Its volume is an estimate, as a sheet %s mm thick."),
      part->name, mt_number (MT_SHEET_THICKNESS).text);
  default:
    return NULL;
  }
}

gboolean
mt_scene_is_in_robot (const MtScene *scene, MtPartId id)
{
  return mt_scene_get_part (scene, mt_scene_get_root (scene, id))->role != MT_ROLE_ENVIRONMENT;
}

MtMass
mt_scene_get_mass (const MtScene *scene, MtPartId id)
{
  const MtTransform frame = mt_scene_get_frame (scene, id);
  MtMass whole = { 0 };

  if (id != MT_NO_PART)
    return mt_mass_move (mt_part_get_mass (mt_scene_get_part (scene, id)), &frame);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_is_in_robot (scene, mt_scene_part_at (scene, i)->id))
      whole = mt_mass_join (whole, mt_scene_get_mass (scene, mt_scene_part_at (scene, i)->id));

  return whole;
}

gboolean
mt_scene_has_forces (const MtScene *scene)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (!mt_vec3_equal (mt_scene_part_at (scene, i)->force, MT_VEC3_ZERO))
      return TRUE;

  return FALSE;
}
