#include "formats/xml/exercise.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/xml/attributes.h"
#include "model/exercise.h"

static gboolean
read_join (const xmlNode *element, MtExerciseGoal *goal, GError **error)
{
  const char *measures = mt_xml_get (element, "measures");
  MtJoin join = { 0 };
  const int count =
    measures ? mt_number_parse_list (measures, " ", join.measures, MT_JOIN_MEASURES) : 0;
  double ends[2] = { 0 };
  int type = MT_JOIN_FIXED;

  if (!mt_xml_read_numbers (element, "places", 2, ends, error) ||
      !mt_xml_read_word (element, "by", mt_join_type_names, &type, error))
    return FALSE;
  if (count < 0 || MIN (ends[0], ends[1]) < 1 || MAX (ends[0], ends[1]) > goal->places->len ||
      (guint) ends[0] == (guint) ends[1])
    return mt_refuse (error,
                      _ ("A join is between two of the places above it, with up to %d measures."),
                      MT_JOIN_MEASURES);

  for (int i = 0; i < 2; i++)
    join.ends[i] = (guint) ends[i] - 1;
  join.type = (MtJoinType) type;
  join.n_measures = (guint) count;
  g_array_append_val (goal->joins, join);
  return TRUE;
}

static gboolean
read_child (const MtScene *draft, const xmlNode *child, MtExerciseGoal *goal, GPtrArray *attempts,
            GError **error)
{
  if (mt_xml_is (child, "place"))
    g_ptr_array_add (goal->places, g_strdup (mt_xml_get (child, "kind")));
  else if (mt_xml_is (child, "join"))
    return read_join (child, goal, error);
  else if (mt_xml_is (child, "attempt"))
    mt_attempts_add (attempts, (MtAttempt){ (char *) mt_xml_get (child, "when"),
                                            (char *) mt_xml_get (child, "who"),
                                            (char *) mt_xml_get (child, "command"),
                                            (char *) mt_xml_get (child, "reason") });
  else if (mt_scene_find_part (draft, mt_xml_get (child, "part"), error))
    g_hash_table_insert (goal->kinds, g_strdup (mt_xml_get (child, "part")),
                         g_strdup (mt_xml_get (child, "name")));
  else
    return FALSE;

  return TRUE;
}

gboolean
mt_xml_read_exercise (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  g_autoptr (MtExerciseGoal) goal = mt_exercise_goal_new ();
  g_autoptr (GPtrArray) attempts = mt_attempts_new (NULL);

  if (mt_scene_get_goal (reading->draft))
    return mt_refuse (error, _ ("There can be only one exercise."));
  if (!mt_xml_read_numbers (element, "tolerance", 1, &goal->tolerance, error))
    return FALSE;

  goal->task = g_strdup (mt_xml_get (element, "task"));
  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) element); child;
       child = xmlNextElementSibling (child)) {
    reading->current = child;
    if (!read_child (reading->draft, child, goal, attempts, error))
      return FALSE;
  }

  if (MAX (goal->places->len, g_hash_table_size (goal->kinds)) > MT_MAX_EXERCISE_PARTS)
    return mt_refuse (error, _ ("There are more parts than the limit of %u."),
                      MT_MAX_EXERCISE_PARTS);

  mt_draft_set_exercise (reading->draft, goal, attempts);
  return TRUE;
}

static void
write_goal (xmlNode *element, const MtScene *scene, const MtExerciseGoal *goal)
{
  mt_xml_set (element, "task", goal->task, NULL);
  mt_xml_write_numbers (element, "tolerance", 1, &goal->tolerance, "1");

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const char *part = mt_scene_part_at (scene, i)->name;
    const char *kind = g_hash_table_lookup (goal->kinds, part);

    if (kind)
      mt_xml_set (mt_xml_add_named (element, "kind", kind), "part", part, NULL);
  }

  for (guint i = 0; i < goal->places->len; i++)
    mt_xml_set (mt_xml_add_child (element, "place"), "kind", goal->places->pdata[i], NULL);

  for (guint i = 0; i < goal->joins->len; i++) {
    const MtJoin *join = &g_array_index (goal->joins, MtJoin, i);
    xmlNode *child = mt_xml_add_child (element, "join");

    mt_xml_write_numbers (child, "places", 2,
                          (const double[]){ join->ends[0] + 1, join->ends[1] + 1 }, NULL);
    mt_xml_set (child, "by", mt_join_type_names[join->type], NULL);
    if (join->n_measures > 0)
      mt_xml_write_numbers (child, "measures", (int) join->n_measures, join->measures, NULL);
  }
}

void
mt_xml_write_exercise (xmlNode *root, const MtScene *scene)
{
  const GPtrArray *attempts = mt_scene_get_attempts (scene);

  if (!attempts)
    return;

  xmlNode *element = mt_xml_add_child (root, "exercise");

  write_goal (element, scene, mt_scene_get_goal (scene));
  for (guint i = 0; i < attempts->len; i++) {
    const MtAttempt *attempt = attempts->pdata[i];
    xmlNode *child = mt_xml_add_child (element, "attempt");

    mt_xml_set (child, "when", attempt->when, NULL);
    mt_xml_set (child, "who", attempt->who, NULL);
    mt_xml_set (child, "command", attempt->command, NULL);
    mt_xml_set (child, "reason", attempt->reason, NULL);
  }
}
