#include "export/readiness.h"

#include "base/number.h"
#include "contact/collision-checker.h"
#include "edit/allowed.h"
#include "edit/joint.h"
#include "edit/mass.h"
#include "edit/part.h"
#include "formats/export/export-mass.h"
#include "formats/urdf/kept.h"
#include "model/foreign.h"
#include "model/ids.h"
#include "model/mass-properties.h"
#include "model/proxies.h"
#include "simplify/simplify.h"

/* In millimetres. A slip between metres and millimetres takes nearly any part past one of these. */
#define SMALLEST_PART 0.8
#define LARGEST_PART 15000

/* In kg/m³: more than any metal. */
#define GREATEST_DENSITY 25000

/* Triangles in a robot, past which a simulator or a viewer is slow. */
#define MOST_SOLID_TRIANGLES 50000
#define MOST_SEEN_TRIANGLES 1000000

static void
check_mass (GArray *findings, const MtExportBody *body)
{
  const MtPart *part = body->part;
  const MtFix weigh = mt_part_get_shown_mesh (part) ? MT_FIX_USE_DENSITY : MT_FIX_TYPE_MASS;
  g_autofree char *estimate = mt_part_describe_estimate (part);
  g_autofree char *lack = mt_export_model_describe_lack (body);

  if (body->lack == MT_LACKS_SENSE)
    mt_findings_add (
      findings, mt_finding_about (MT_FINDING_IMPOSSIBLE_INERTIA, part, MT_FIX_REPAIR), "%s", lack);
  else if (lack)
    mt_findings_add (findings,
                     mt_finding_about (MT_FINDING_MISSING_INERTIA, part,
                                       body->lack == MT_LACKS_INERTIA && weigh == MT_FIX_TYPE_MASS
                                         ? MT_FIX_NONE
                                         : weigh),
                     "%s", lack);

  if (estimate)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_ESTIMATE, part, MT_FIX_NONE), "%s",
                     estimate);
  if (part->mass.source != MT_MASS_GIVEN && !mt_part_is_weightless (part) &&
      mt_part_get_density (part) > GREATEST_DENSITY)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_UNLIKELY_SIZE, part, MT_FIX_TYPE_MASS),
                     _ ("“%s” is denser than any metal, at %s kg/m³. Check its mass and its size."),
                     part->name, mt_number_significant (mt_part_get_density (part), 6).text);
}

static gboolean
keeps_name_of_mesh (const MtExportModel *robot, const MtPart *part)
{
  const char *foreign = g_array_index (part->shapes, MtShape, mt_part_main_shape (part)).foreign;
  g_autoptr (xmlDoc) kept = mt_foreign_parse (foreign);

  return robot->flags & MT_EXPORT_MODEL_URDF &&
         mt_xml_find_child (xmlDocGetRootElement (kept), "geometry");
}

static void
check_shapes (GArray *findings, const MtExportModel *robot, const MtPart *part)
{
  const MtMesh *mesh = mt_part_get_shown_mesh (part);

  if (part->failure)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_MISSING_MESH, part, MT_FIX_NONE), "%s",
                     part->failure);
  if (mt_part_get_problem (part))
    mt_findings_add (findings, mt_finding_about (MT_FINDING_MISSING_MESH, part, MT_FIX_LOCATE),
                     keeps_name_of_mesh (robot, part)
                       ? _ ("The mesh of “%s” is missing. The URDF names it as before.")
                       : _ ("The mesh of “%s” is missing, and is left out."),
                     part->name);
  if (!mesh)
    return;

  const MtShape *shape = &g_array_index (part->shapes, MtShape, mt_part_main_shape (part));
  const double size = mt_vec3_largest (mt_box_size (mesh->bounds));
  MtFix fix = MT_FIX_NONE;

  if (shape->path && size < SMALLEST_PART && shape->unit < MT_METRE)
    fix = MT_FIX_USE_METRES;
  if (shape->path && size > LARGEST_PART && shape->unit > 1)
    fix = MT_FIX_USE_MILLIMETRES;

  if (size < SMALLEST_PART || size > LARGEST_PART)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_UNLIKELY_SIZE, part, fix),
                     _ ("“%s” has an unlikely size: %s mm across. Is its unit right?"), part->name,
                     mt_number_significant (size, 6).text);
}

/* The robot is the tree with the most parts, or the first of those. */
static void
check_loose (GArray *findings, const MtExportModel *robot, const MtExporter *exporter)
{
  const MtPart *largest = NULL;
  guint most = 0;

  for (guint end = robot->n_bodies, i = end; i-- > 0;) {
    if (!mt_part_is_root (robot->bodies[i].part))
      continue;
    if (end - i >= most)
      largest = robot->bodies[i].part;
    most = MAX (most, end - i);
    end = i;
  }

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (mt_part_is_root (body->part) && body->part != largest && !body->part->mjcf &&
        body->part->role == MT_ROLE_FLOATING)
      mt_findings_add (findings, mt_finding_about (MT_FINDING_LOOSE, body->part, MT_FIX_ATTACH),
                       _ ("“%s” is loose: no joint holds it, so it will fall."), body->part->name);

  if (largest && largest->role == MT_ROLE_FLOATING && !largest->mjcf && exporter->has_pieces &&
      !mt_scene_get_settings (robot->scene).has_floor)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_LOOSE, largest, MT_FIX_STAND_FIRM),
                     _ ("“%s” is free to move and there is no floor, so the robot will fall."),
                     largest->name);
}

/* An export holds only the collision shapes that there are. */
static gboolean
is_exported_solid (const MtExportModel *robot, MtPartId id)
{
  return id == MT_NO_PART || (robot->by_id[id] && !robot->by_id[id]->part->collides_by_looks);
}

static void
check_overlaps (GArray *findings, const MtExportModel *robot)
{
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (robot->tree, 0);
  g_autoptr (GArray) collisions = mt_collision_checker_list_at (checker, robot->tree->saved);

  for (guint i = 0; i < collisions->len; i++) {
    const MtPartPair pair = g_array_index (collisions, MtCollision, i).pair;
    g_autofree char *names = mt_collision_describe (robot->scene, pair);

    if (is_exported_solid (robot, pair.first) && is_exported_solid (robot, pair.second))
      mt_findings_add (findings,
                       (MtFinding){ MT_FINDING_OVERLAP, pair.second, pair.first, NULL,
                                    pair.first != MT_NO_PART ? MT_FIX_ALLOW : MT_FIX_NONE },
                       _ ("%s overlap at rest."), names);
  }
}

/* Parts that are simplified already stay as the user has made them. */
static GArray *
list_unsimplified (const MtScene *scene)
{
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->solid && !part->collides_by_looks && !mt_part_is_simplified (part))
      g_array_append_val (ids, part->id);
  }

  return ids;
}

static void
check_weight (GArray *findings, const MtExportModel *robot)
{
  g_autoptr (GArray) ids = list_unsimplified (robot->scene);
  guint n_solid = 0;
  guint n_seen = 0;

  for (guint i = 0; i < ids->len; i++)
    n_solid +=
      mt_fit_count_triangles (mt_scene_get_part (robot->scene, g_array_index (ids, MtPartId, i)));

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtPart *part = body->part;

    n_seen +=
      part->looks && !part->looks->maps && !mt_part_is_decimated (part) ? part->looks->n_faces : 0;
    if (mt_part_is_simplified (part) && !mt_simplify_encloses (part))
      mt_findings_add (findings, mt_finding_about (MT_FINDING_UNCOVERED, part, MT_FIX_SIMPLIFY),
                       _ ("“%s” stands out of its collision shapes, so collisions may be missed."),
                       part->name);
  }

  if (n_solid > MOST_SOLID_TRIANGLES)
    mt_findings_add (
      findings, mt_finding_about (MT_FINDING_HEAVY, NULL, MT_FIX_SIMPLIFY),
      _ ("The collision shapes have %u triangles, which slows simulators and planners."), n_solid);
  if (n_seen > MOST_SEEN_TRIANGLES)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_HEAVY, NULL, MT_FIX_DECIMATE),
                     _ ("The looks have %u triangles, which are slow to load and to draw."),
                     n_seen);
}

static int
compare_gravest_first (gconstpointer a, gconstpointer b)
{
  return (int) ((const MtFinding *) a)->kind - (int) ((const MtFinding *) b)->kind;
}

static void
check_parts_left_out (GArray *findings, const MtExportModel *robot, const MtExporter *exporter)
{
  for (guint i = 0; i < mt_scene_count_parts (robot->scene); i++) {
    const MtPart *part = mt_scene_part_at (robot->scene, i);
    const MtExportBody *body = robot->by_id[part->id];

    if (!body && mt_part_is_root (part) && !exporter->has_world)
      mt_findings_add (findings, mt_finding_about (MT_FINDING_LEFT_OUT, part, MT_FIX_NONE),
                       _ ("“%s” is an obstacle, and is left out."), part->name);
    if (body && mt_exporter_is_physical (exporter) && !g_str_equal (body->name, part->name))
      mt_findings_add (
        findings, mt_finding_about (MT_FINDING_RENAMED, part, MT_FIX_NONE),
        _ ("Simulators keep the name “%s” for themselves, so that part will be “%s”."), part->name,
        body->name);
  }
}

GArray *
mt_readiness_check (const MtScene *scene, const MtExporter *exporter)
{
  g_autoptr (MtExportModel) robot =
    mt_export_model_new (scene, exporter->flags & ~MT_EXPORT_MODEL_SHAPES);
  GArray *findings = mt_findings_new ();

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    check_shapes (findings, robot, body->part);
    if (mt_exporter_is_physical (exporter))
      check_mass (findings, body);
  }

  if (mt_exporter_is_physical (exporter)) {
    check_loose (findings, robot, exporter);
    check_overlaps (findings, robot);
    check_weight (findings, robot);
  }

  check_parts_left_out (findings, robot, exporter);
  exporter->check (findings, robot);
  g_array_sort (findings, compare_gravest_first);
  return findings;
}

static MtScene *
rename_clashing_joints (const MtScene *scene, GError **error)
{
  g_autoptr (MtScene) renamed = mt_scene_ref (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (!part->joint.name || !mt_scene_find_part (scene, part->joint.name, NULL))
      continue;

    g_autofree char *wanted = g_strconcat (part->joint.name, "_joint", NULL);
    g_autofree char *name = mt_scene_free_joint_name (renamed, wanted, part->id);
    MtJointSpec spec = mt_joint_spec_current (renamed, part->id);

    spec.name = name;
    if (!mt_scene_advance (&renamed, mt_edit_joint (renamed, part->id, spec, error)))
      return NULL;
  }

  return g_steal_pointer (&renamed);
}

MtScene *
mt_finding_fix (const MtScene *scene, const MtFinding *finding, const MtProgress *progress,
                GError **error)
{
  g_autoptr (GArray) parts = g_array_append_val (mt_ids_new (), finding->part);
  g_autoptr (GArray) pairs =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtPartPair)),
                         (MtPartPair[]){ mt_part_pair (finding->part, finding->other) }, 1);
  const MtPart *part = mt_scene_get_part (scene, finding->part);
  g_autoptr (GArray) heavy = list_unsimplified (scene);

  switch (finding->fix) {
  case MT_FIX_REPAIR:
    return mt_edit_repair_inertia (scene, part->id, error);
  case MT_FIX_USE_DENSITY:
    return mt_edit_spread_mass (scene, part->id, error);
  case MT_FIX_USE_METRES:
    return mt_edit_set_unit (scene, parts, MT_METRE, error);
  case MT_FIX_USE_MILLIMETRES:
    return mt_edit_set_unit (scene, parts, 1, error);
  case MT_FIX_STAND_FIRM:
    return mt_edit_set_role (scene, part->id, MT_ROLE_FIXED, error);
  case MT_FIX_RENAME_JOINTS:
    return rename_clashing_joints (scene, error);
  case MT_FIX_ALLOW:
    return mt_edit_allow (scene, pairs, TRUE, error);
  case MT_FIX_SIMPLIFY:
    return mt_simplify (scene,
                        (MtSimplifyOptions){ .parts = part ? parts : heavy, .progress = progress },
                        NULL, error);
  case MT_FIX_DECIMATE:
    return mt_simplify_looks (scene, NULL, NAN, error);
  default:
    return mt_scene_ref (scene);
  }
}
