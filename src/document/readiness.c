#include "document/readiness.h"

#include "analysis/checker.h"
#include "base/number.h"
#include "formats/urdf/kept.h"
#include "formats/urdf/writer.h"
#include "model/edit.h"
#include "model/ids.h"
#include "model/loop.h"
#include "model/poses.h"
#include "model/weight.h"

/* In millimetres. A slip between metres and millimetres takes nearly any part past one of these. */
#define SMALLEST_PART 0.8
#define LARGEST_PART 15000

/* In kg/m³: more than any metal. */
#define GREATEST_DENSITY 25000

const char *const mt_finding_kind_names[] = { "impossible-inertia",
                                              "missing-inertia",
                                              "estimate",
                                              "missing-mesh",
                                              "unlikely-size",
                                              "loose",
                                              "overlap",
                                              "stale",
                                              "left-out",
                                              NULL };

static void
clear_finding (gpointer data)
{
  g_free (((MtFinding *) data)->text);
}

GArray *
mt_findings_new (void)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (MtFinding));

  g_array_set_clear_func (findings, clear_finding);
  return findings;
}

void
mt_findings_add (GArray *findings, MtFinding finding, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  finding.text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_array_append_val (findings, finding);
}

gboolean
mt_findings_stop_export (const GArray *findings)
{
  return findings->len > 0 &&
         g_array_index (findings, MtFinding, 0).kind == MT_FINDING_IMPOSSIBLE_INERTIA;
}

static MtFinding
about (MtFindingKind kind, const MtPart *part, MtMend mend)
{
  return (MtFinding){ .kind = kind, .part = part ? part->id : MT_NO_PART, .mend = mend };
}

static void
check_mass (GArray *findings, const MtPlanBody *body)
{
  const MtPart *part = body->part;
  const MtMend weigh = mt_part_get_shown_mesh (part) ? MT_MEND_USE_DENSITY : MT_MEND_TYPE_MASS;
  g_autofree char *estimate = mt_part_describe_estimate (part);

  if (!mt_tensor_is_possible (part->mass.given.inertia))
    mt_findings_add (
      findings, about (MT_FINDING_IMPOSSIBLE_INERTIA, part, MT_MEND_REPAIR),
      _ (
        "No body can have the inertia of “%s”: one principal moment is more than the other two together."),
      part->name);
  else if (body->is_padded && mt_part_get_mass (part).mass > 0)
    mt_findings_add (
      findings,
      about (MT_FINDING_MISSING_INERTIA, part, weigh == MT_MEND_USE_DENSITY ? weigh : MT_MEND_NONE),
      _ ("“%s” moves but has no inertia. It gets that of a small ball."), part->name);
  else if (body->is_padded)
    mt_findings_add (findings, about (MT_FINDING_MISSING_INERTIA, part, weigh),
                     _ ("“%s” moves but has no mass or inertia. It gets %s kg."), part->name,
                     mt_number (body->mass.mass).text);

  if (estimate)
    mt_findings_add (findings, about (MT_FINDING_ESTIMATE, part, MT_MEND_NONE), "%s", estimate);
  if (part->mass.source != MT_MASS_GIVEN && mt_part_get_density (part) > GREATEST_DENSITY)
    mt_findings_add (findings, about (MT_FINDING_UNLIKELY_SIZE, part, MT_MEND_TYPE_MASS),
                     _ ("“%s” is denser than any metal, at %s kg/m³. Check its mass and its size."),
                     part->name, mt_number_significant (mt_part_get_density (part), 6).text);
}

static void
check_shapes (GArray *findings, const MtPart *part)
{
  const MtMesh *mesh = mt_part_get_shown_mesh (part);

  if (mt_part_get_problem (part))
    mt_findings_add (findings, about (MT_FINDING_MISSING_MESH, part, MT_MEND_LOCATE),
                     _ ("The mesh of “%s” is missing, and is left out."), part->name);
  if (!mesh)
    return;

  const MtShape *shape = &g_array_index (part->shapes, MtShape, mt_part_main_shape (part));
  const double size = mt_vec3_largest (mt_box_size (mesh->bounds));
  MtMend mend = MT_MEND_NONE;

  if (shape->path && size < SMALLEST_PART && shape->unit < MT_METRE)
    mend = MT_MEND_USE_METRES;
  if (shape->path && size > LARGEST_PART && shape->unit > 1)
    mend = MT_MEND_USE_MILLIMETRES;

  if (size < SMALLEST_PART || size > LARGEST_PART)
    mt_findings_add (findings, about (MT_FINDING_UNLIKELY_SIZE, part, mend),
                     _ ("“%s” has an unlikely size: %s mm across. Is its unit right?"), part->name,
                     mt_number_significant (size, 6).text);
}

/* The robot is the tree with the most parts, or the first of those. */
static void
check_loose (GArray *findings, const MtPlan *plan, MtExportFormat format)
{
  const MtPart *largest = NULL;
  guint most = 0;

  for (guint end = plan->n_bodies, i = end; i-- > 0;) {
    if (!mt_part_is_root (plan->bodies[i].part))
      continue;
    if (end - i >= most)
      largest = plan->bodies[i].part;
    most = MAX (most, end - i);
    end = i;
  }

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++)
    if (mt_part_is_root (body->part) && body->part != largest &&
        body->part->role == MT_ROLE_FLOATING)
      mt_findings_add (findings, about (MT_FINDING_LOOSE, body->part, MT_MEND_ATTACH),
                       _ ("“%s” is loose: no joint holds it, so it will fall."), body->part->name);

  if (largest && largest->role == MT_ROLE_FLOATING && format == MT_EXPORT_MJCF &&
      !mt_scene_get_settings (plan->scene).has_floor)
    mt_findings_add (findings, about (MT_FINDING_LOOSE, largest, MT_MEND_FIX),
                     _ ("“%s” is free to move and there is no floor, so the robot will fall."),
                     largest->name);
}

static void
check_overlaps (GArray *findings, const MtPlan *plan)
{
  g_autoptr (MtChecker) checker = mt_checker_new (plan->rig, 0);
  g_autoptr (GArray) collisions = mt_checker_list_at (checker, plan->rig->saved);

  for (guint i = 0; i < collisions->len; i++) {
    const MtPartPair pair = g_array_index (collisions, MtCollision, i).pair;
    g_autofree char *names = mt_collision_describe (plan->scene, pair);

    if (plan->by_id[pair.second] && (pair.first == MT_NO_PART || plan->by_id[pair.first]))
      mt_findings_add (findings,
                       (MtFinding){ MT_FINDING_OVERLAP, pair.second, pair.first, NULL,
                                    pair.first != MT_NO_PART ? MT_MEND_ALLOW : MT_MEND_NONE },
                       _ ("%s overlap at rest."), names);
  }
}

static gboolean
keeps_ill_formed (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (!mt_urdf_is_well_formed (g_array_index (part->shapes, MtShape, i).foreign))
      return TRUE;

  return !mt_urdf_is_well_formed (part->foreign) || !mt_urdf_is_well_formed (part->joint.foreign);
}

static void
check_stale (GArray *findings, const MtScene *scene)
{
  g_autoptr (GPtrArray) names = mt_urdf_list_stale_names (scene);

  for (guint i = 0; i < names->len; i++)
    mt_findings_add (findings, about (MT_FINDING_STALE, NULL, MT_MEND_NONE),
                     _ ("An element kept from the URDF names “%s”, which is no part or joint."),
                     (const char *) g_ptr_array_index (names, i));
}

static void
check_loops (GArray *findings, const MtScene *scene)
{
  const GArray *loops = mt_scene_get_loops (scene);

  for (guint i = 0; i < loops->len; i++) {
    const MtPartId *ids = g_array_index (loops, MtLoop, i).parts;
    const MtPart *part = mt_scene_get_part (scene, ids[0]);

    mt_findings_add (
      findings, about (MT_FINDING_LEFT_OUT, part, MT_MEND_NONE),
      _ (
        "URDF cannot hold the hinge that closes the loop between “%s” and “%s”. Its passive joints will be free."),
      part->name, mt_scene_get_part (scene, ids[1])->name);
  }
}

static void
check_urdf (GArray *findings, const MtPlan *plan)
{
  const MtFinding whole = about (MT_FINDING_LEFT_OUT, NULL, MT_MEND_NONE);
  const char *unheld[5] = { NULL };
  gboolean has_friction = FALSE;
  guint count = 0;

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    has_friction |= body->part->has_friction;
    if (!mt_urdf_holds_coupling (plan, &body->part->joint))
      mt_findings_add (
        findings, about (MT_FINDING_LEFT_OUT, body->part, MT_MEND_NONE),
        _ (
          "URDF cannot hold the coupling of “%s”: a joint can mimic only one other of the robot. It will be free."),
        body->part->joint.name);
    if (keeps_ill_formed (body->part))
      mt_findings_add (findings, about (MT_FINDING_LEFT_OUT, body->part, MT_MEND_NONE),
                       _ ("The URDF elements kept for “%s” are not well-formed, and are left out."),
                       body->part->name);
  }

  if (!mt_urdf_is_well_formed (mt_scene_get_foreign (plan->scene)))
    mt_findings_add (findings, whole,
                     _ ("The URDF elements kept for “%s” are not well-formed, and are left out."),
                     _ ("robot"));

  check_stale (findings, plan->scene);
  check_loops (findings, plan->scene);

  if (mt_scene_get_settings (plan->scene).has_floor)
    unheld[count++] = _ ("the floor");
  if (mt_scene_get_allowed (plan->scene)->len > 0)
    unheld[count++] = _ ("allowed pairs");
  if (mt_scene_count_poses (plan->scene) > 0)
    unheld[count++] = _ ("named poses");
  if (has_friction)
    unheld[count++] = _ ("friction");

  g_autofree char *list = g_strjoinv (", ", (char **) unheld);

  if (count > 0)
    mt_findings_add (findings, whole, _ ("URDF has no place for: %s."), list);
}

static void
check_format (GArray *findings, const MtPlan *plan, MtExportFormat format)
{
  const MtFinding whole = about (MT_FINDING_LEFT_OUT, NULL, MT_MEND_NONE);
  gboolean has_foreign = mt_scene_get_foreign (plan->scene) != NULL;

  for (guint i = 0; i < mt_scene_count_parts (plan->scene); i++) {
    const MtPart *part = mt_scene_part_at (plan->scene, i);
    const MtPlanBody *body = plan->by_id[part->id];

    has_foreign |=
      part->foreign || part->joint.foreign || part->joint.effort > 0 || part->joint.speed > 0;
    if (!body && mt_part_is_root (part))
      mt_findings_add (findings, about (MT_FINDING_LEFT_OUT, part, MT_MEND_NONE),
                       _ ("“%s” is an obstacle, and is left out."), part->name);
    if (body && mt_export_format_is_physical (format) && !g_str_equal (body->name, part->name))
      mt_findings_add (
        findings, about (MT_FINDING_LEFT_OUT, part, MT_MEND_NONE),
        _ ("Simulators keep the name “%s” for themselves, so that part will be “%s”."), part->name,
        body->name);
  }

  if (format == MT_EXPORT_URDF || format == MT_EXPORT_ROS2)
    check_urdf (findings, plan);
  else if (format == MT_EXPORT_MJCF && has_foreign)
    mt_findings_add (
      findings, whole, "%s",
      _ ("The joints' efforts and speeds, and the elements kept from a URDF, are left out."));
  else if (format != MT_EXPORT_MJCF && plan->rig->n_settings > 0)
    mt_findings_add (findings, whole, "%s",
                     _ ("This format holds only the present pose: no joints, limits or masses."));
}

static int
compare_gravest_first (gconstpointer a, gconstpointer b)
{
  return (int) ((const MtFinding *) a)->kind - (int) ((const MtFinding *) b)->kind;
}

GArray *
mt_readiness_check (const MtScene *scene, MtExportFormat format)
{
  g_autoptr (MtPlan) plan = mt_plan_new (scene, 0);
  GArray *findings = mt_findings_new ();

  for (const MtPlanBody *body = plan->bodies; body < plan->bodies + plan->n_bodies; body++) {
    check_shapes (findings, body->part);
    if (mt_export_format_is_physical (format))
      check_mass (findings, body);
  }

  if (mt_export_format_is_physical (format)) {
    check_loose (findings, plan, format);
    check_overlaps (findings, plan);
  }

  check_format (findings, plan, format);
  g_array_sort (findings, compare_gravest_first);
  return findings;
}

MtScene *
mt_finding_mend (const MtScene *scene, const MtFinding *finding, GError **error)
{
  g_autoptr (GArray) parts = g_array_append_val (mt_ids_new (), finding->part);
  g_autoptr (GArray) pairs =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtPartPair)),
                         (MtPartPair[]){ mt_part_pair (finding->part, finding->other) }, 1);
  const MtPart *part = mt_scene_get_part (scene, finding->part);

  switch (finding->mend) {
  case MT_MEND_REPAIR:
    return mt_edit_repair_inertia (scene, part->id, error);
  case MT_MEND_USE_DENSITY:
    return mt_edit_spread_mass (scene, part->id, error);
  case MT_MEND_USE_METRES:
    return mt_edit_set_unit (scene, parts, MT_METRE, error);
  case MT_MEND_USE_MILLIMETRES:
    return mt_edit_set_unit (scene, parts, 1, error);
  case MT_MEND_FIX:
    return mt_edit_set_role (scene, part->id, MT_ROLE_FIXED, error);
  case MT_MEND_ALLOW:
    return mt_edit_allow (scene, pairs, TRUE, error);
  default:
    return mt_scene_ref (scene);
  }
}
