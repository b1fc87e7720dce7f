#include "editor/panels/words.h"

#include "base/error.h"
#include "model/compound.h"
#include "model/groups.h"
#include "model/ids.h"
#include "model/screws.h"

#include <gtk/gtk.h>

const char *
mt_words_joint_type (MtJointType type)
{
  const char *const words[] = {
    [MT_JOINT_FIXED] = _ ("Fixed"),
    [MT_JOINT_REVOLUTE] = _ ("Revolute"),
    [MT_JOINT_CONTINUOUS] = _ ("Continuous"),
    [MT_JOINT_PRISMATIC] = _ ("Prismatic"),
  };

  return words[type];
}

const char *
mt_words_compound_type (MtCompoundType type)
{
  const char *const words[] = { [MT_COMPOUND_BALL] = _ ("Ball"),
                                [MT_COMPOUND_PLANAR] = _ ("Planar"),
                                [MT_COMPOUND_FLOATING] = _ ("Floating") };

  return words[type];
}

const char *
mt_words_joint_of (const MtScene *scene, const MtPart *part)
{
  return mt_scene_get_compound (scene, part).count > 0
           ? mt_words_compound_type (part->joint.compound)
           : mt_words_joint_type (part->joint.type);
}

char *
mt_words_bodies (guint count)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u body", "%u bodies", count), count);
}

char *
mt_words_name_link (const MtScene *scene, const GArray *ids)
{
  const MtPart *first = mt_scene_get_part (scene, g_array_index (ids, MtPartId, 0));
  g_autoptr (GRefString) group = mt_group_find_common (first->group, first->group);

  for (guint i = 1; group && i < ids->len; i++) {
    g_autoptr (GRefString) so_far = g_steal_pointer (&group);

    group = mt_group_find_common (
      so_far, mt_scene_get_part (scene, g_array_index (ids, MtPartId, i))->group);
  }

  g_autoptr (GArray) members = group ? mt_scene_list_group (scene, group) : NULL;

  if (!members || members->len > ids->len)
    return g_strdup (first->name);

  const char *name = strrchr (group, '/') ? strrchr (group, '/') + 1 : group;
  const MtPart *namesake = mt_scene_find_part (scene, name, NULL);

  return namesake && mt_ids_contain (ids, namesake->id) ? g_strdup (name)
                                                        : mt_scene_free_part_name (scene, name);
}

char *
mt_words_proposal (const MtProposal *proposal)
{
  const guint n_links = proposal->links->len;
  const guint n_joints = proposal->joints->len;
  g_autofree char *links =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u link", "%u links", n_links), n_links);
  g_autofree char *joints =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u joint", "%u joints", n_joints), n_joints);

  return g_strjoin (" · ", links, joints, NULL);
}

GListModel *
mt_words_list_screws (const char *first)
{
  GtkStringList *names = gtk_string_list_new ((const char *const[]){ first, NULL });

  for (const MtScrew *screw = mt_screws; screw->name; screw++)
    gtk_string_list_append (names, screw->name);
  return G_LIST_MODEL (names);
}
