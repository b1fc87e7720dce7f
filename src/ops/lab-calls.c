#include "ops/lab-calls.h"

#include "base/json.h"
#include "edit/attempts.h"
#include "ops/parse.h"
#include "share/limits.h"

static gboolean
can_cross (const MtCall *call)
{
  const MtOperation *operation = call->operation;

  for (const MtParameter *parameter = operation->parameters; parameter->name; parameter++)
    if ((parameter->type == MT_PARAMETER_INPUT || parameter->type == MT_PARAMETER_OUTPUT) &&
        mt_call_has (call, parameter->name))
      return FALSE;

  return operation->robot == MT_ROBOT_EDITED && !operation->rereads_files &&
         !operation->reads_library &&
         (!operation->is_slow || operation->practice != MT_PRACTICE_BARRED);
}

gboolean
mt_script_can_cross (const MtScript *script)
{
  for (guint i = 0; i < script->len; i++) {
    g_autoptr (MtCall) call = mt_call_parse (script->pdata[i], FALSE, NULL);

    if (!call || !can_cross (call))
      return FALSE;
  }

  return TRUE;
}

/* A name that now stands for another part, or a number for another shape, would not fail by itself.
 */
static gboolean
check_as_seen (const MtCall *call, const char *name, const MtScene *seen, const MtScene *now,
               GError **error)
{
  const MtPart *old = mt_scene_find_part (seen, name, NULL);
  const MtPart *part = mt_scene_find_part (now, name, NULL);

  if (old && (!part || part->id != old->id))
    return mt_refuse (error, _ ("Someone else has just removed or renamed “%s”."), name);
  if (old && !g_str_equal (mt_scene_name_parent (seen, old), mt_scene_name_parent (now, part)))
    return mt_refuse (error, _ ("Someone else has just joined or freed “%s”."), name);

  return !old || mt_call_count_given (call, "edit remove") == 0 ||
         mt_shapes_equal (old->shapes, part->shapes) ||
         mt_refuse (error, _ ("Someone else has just changed the shapes of “%s”."), name);
}

static gboolean
check_still_applies (const MtCall *call, const MtScene *seen, const MtScene *now, GError **error)
{
  for (const MtParameter *parameter = call->operation->parameters; parameter->name; parameter++) {
    const gboolean names_part =
      parameter->type == MT_PARAMETER_PART || g_str_equal (parameter->name, "PART");

    for (guint i = 0; names_part && seen != now && i < mt_call_count (call, parameter->name); i++)
      if (!check_as_seen (call, mt_call_text_at (call, parameter->name, i), seen, now, error))
        return FALSE;
  }

  return TRUE;
}

static gboolean
run_command (MtLabCommands *commands, GStrv words, const MtScene *start, GError **error)
{
  g_autoptr (MtCall) call =
    *words ? mt_call_parse ((const char *const *) words, FALSE, error) : NULL;
  MtLabAnswer *answer = commands->answer;

  if (!*words || (call && !can_cross (call)))
    return mt_refuse (error, _ ("That command does not run on the host."));
  if (!call || !check_still_applies (call, commands->seen, start, error))
    return FALSE;

  call->scene = mt_scene_ref (commands->scene);
  call->who = commands->who;
  call->progress.cancellable = commands->cancellable;
  if (!mt_call_run (call, error))
    return FALSE;

  if (call->scene != commands->scene && call->operation->label)
    commands->label = call->operation->label;
  mt_scene_advance (&commands->scene, mt_scene_ref (call->scene));

  mt_lab_answer_clear (answer);
  *answer =
    (MtLabAnswer){ call->is_no ? MT_OUTCOME_NO : MT_OUTCOME_DONE, g_strdup (call->text->str),
                   mt_json_to_text (call->json, FALSE), g_ptr_array_ref (call->warnings) };
  return TRUE;
}

/* They are done all, or not at all. */
gboolean
mt_lab_run_commands (MtLabCommands *commands, GError **error)
{
  g_autoptr (MtScene) start = mt_scene_ref (commands->scene);
  gboolean ran = TRUE;

  for (guint i = 0;
       ran && i < commands->script->len && commands->answer->outcome == MT_OUTCOME_DONE; i++)
    ran = !g_cancellable_is_cancelled (commands->cancellable) &&
          run_command (commands, commands->script->pdata[i], start, error);

  if (g_cancellable_is_cancelled (commands->cancellable)) {
    g_clear_error (error);
    return mt_refuse (error, _ ("That takes the host longer than the limit of %d s."),
                      MT_EDIT_SECONDS);
  }

  if (commands->answer->outcome == MT_OUTCOME_NO) {
    mt_scene_advance (&commands->scene, mt_edit_keep_attempts (start, commands->scene));
    commands->label = NULL;
  }

  return ran;
}

gboolean
mt_lab_join_if_invited (const char *robot, MtGuest **guest, GError **error)
{
  g_autofree char *text = mt_invitation_find (robot);
  MtInvitation invitation;

  if (text && mt_invitation_parse (text, &invitation, error))
    *guest = mt_guest_join (&invitation, (MtGuestOptions){ 0 }, error);
  return !text || *guest;
}

/* The host's answer takes the place of that which the command has given here. */
static gboolean
send_command (MtCall *call, guint64 seen, GError **error)
{
  g_autoptr (MtScript) script = mt_script_new ();
  g_auto (MtLabAnswer) answer = { 0 };

  g_ptr_array_add (script, mt_call_to_words (call));
  if (!mt_guest_run (call->guest, script, seen, 0, &answer, error))
    return FALSE;

  g_autoptr (JsonNode) json = json_from_string (answer.json, NULL);

  mt_call_reset (call);
  g_string_assign (call->text, answer.text);
  g_ptr_array_extend_and_steal (call->warnings, g_steal_pointer (&answer.warnings));
  call->is_no = answer.outcome == MT_OUTCOME_NO;
  if (json && JSON_NODE_HOLDS_OBJECT (json)) {
    json_object_unref (call->json);
    call->json = json_node_dup_object (json);
  }

  return TRUE;
}

gboolean
mt_call_run_in_lab (MtCall *call, MtGuest *guest, GError **error)
{
  g_autoptr (MtLabView) view = mt_guest_look (guest);

  if (call->operation->robot == MT_ROBOT_CREATED)
    return mt_refuse (error, _ ("A lab has its assembly already."));
  if (view->problem)
    mt_warn_at (call->warnings, NULL, 0, "%s", view->problem);

  for (guint i = 0; i < mt_scene_count_parts (view->scene); i++)
    if (mt_part_get_problem (mt_scene_part_at (view->scene, i)))
      mt_warn_at (call->warnings, NULL, 0, _ ("The host cannot read a file of “%s”."),
                  mt_scene_part_at (view->scene, i)->name);

  mt_scene_advance (&call->scene, mt_scene_ref (view->scene));
  call->guest = guest;
  call->who = mt_guest_get_name (guest);
  if (!mt_call_run (call, error))
    return FALSE;

  if (call->scene != view->scene &&
      !(can_cross (call)
          ? send_command (call, view->revision, error)
          : mt_guest_change (guest, view->scene, call->scene, call->operation->label, error)))
    return FALSE;

  g_autoptr (MtLabView) now = mt_guest_look (guest);

  call->has_edited = FALSE;
  return mt_call_edit (call, mt_scene_ref (now->scene));
}
