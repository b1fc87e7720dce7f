#include "geometry/volume.h"

#include "geometry/moments.h"
#include "geometry/topology.h"

static MtMass
measure_sheet (const MtInterior *interior, const MtShell *shell)
{
  MtMoments sums = { .origin = mt_box_centre (shell->box) };

  for (guint i = 0; i < shell->count; i++) {
    const MtTriangle triangle = mt_interior_triangle (interior, shell->first + i);
    const double volume = mt_triangle_area (&triangle) * MT_SHEET_THICKNESS;

    mt_moments_add_simplex (&sums, triangle.corners, 3, 3, volume);
    mt_moments_add_square (&sums, mt_triangle_normal (&triangle),
                           volume * MT_SHEET_THICKNESS * MT_SHEET_THICKNESS / 12);
  }

  return mt_moments_finish (&sums);
}

/* A face and its reverse on a closed solid, as exporters leave them, cast no doubt on it. */
static MtVolumeMethod
add_shell (GArray *lumps, const MtMesh *mesh, const MtInterior *interior, guint index)
{
  const MtShell *shell = mt_interior_shell (interior, index);
  const gboolean stray = shell->kind == MT_SHELL_SHEET && interior->enclosing[shell->run] &&
                         mt_mesh_get_topology (mesh)->closed;

  if (shell->kind != MT_SHELL_SHEET && shell->cavity_of == MT_NO_SHELL)
    g_array_append_vals (lumps, &(MtLump){ .kind = MT_LUMP_SHELL, .shell = index }, 1);

  return shell->kind == MT_SHELL_CLOSED || stray ? MT_VOLUME_EXACT : MT_VOLUME_CAPPED;
}

MtVolume
mt_volume_of_mesh (const MtMesh *mesh)
{
  g_autoptr (MtInterior) interior = mt_interior_new (mesh, FALSE);
  g_autoptr (GArray) lumps = g_array_new (FALSE, FALSE, sizeof (MtLump));
  MtVolumeMethod worst = MT_VOLUME_EXACT;

  for (guint i = 0; i < interior->shells->len; i++) {
    const MtVolumeMethod method = add_shell (lumps, mesh, interior, i);

    worst = MAX (worst, method);
  }

  return (MtVolume){ mt_union_measure (lumps, interior), worst };
}

MtVolume
mt_volume_of_shapes (const MtMesh *mesh, const MtLump *shapes)
{
  g_autoptr (GArray) lumps = g_array_new (FALSE, FALSE, sizeof (MtLump));
  MtVolume whole = { 0 };

  for (guint i = 0; i < mesh->runs->len; i++)
    if (shapes[i].kind != MT_LUMP_SHELL)
      g_array_append_val (lumps, shapes[i]);

  const MtInterior *interior = lumps->len < mesh->runs->len ? mt_mesh_get_interior (mesh) : NULL;

  for (guint i = 0; interior && i < interior->shells->len; i++) {
    const MtShell *shell = mt_interior_shell (interior, i);

    if (shapes[shell->run].kind != MT_LUMP_SHELL)
      continue;

    const MtVolumeMethod method = add_shell (lumps, mesh, interior, i);

    whole.method = MAX (whole.method, method);
    if (shell->kind == MT_SHELL_SHEET && !interior->enclosing[shell->run])
      whole =
        (MtVolume){ mt_mass_join (whole.body, measure_sheet (interior, shell)), MT_VOLUME_SHEET };
  }

  whole.body = mt_mass_join (whole.body, mt_union_measure (lumps, interior));
  return whole;
}
