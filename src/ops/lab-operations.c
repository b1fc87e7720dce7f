/* The operations that host a lab, invite people to it, and take part in it. */
#include "exercise/record.h"
#include "formats/xml/assembly.h"
#include "ops/groups.h"
#include "ops/lab-calls.h"
#include "share/limits.h"

static const char *const given_rights[] = { "watch", "edit", NULL };

static gboolean
check_has_file (const MtCall *call, GError **error)
{
  if (call->guest && !call->path)
    return mt_refuse (error, _ ("Only the host can do that, with its file."));
  return call->path || mt_refuse (error, _ ("Save the assembly first, and open that file."));
}

static JsonObject *
describe_pass (const MtKeys *keys, const MtPass *pass)
{
  g_autofree char *word = mt_keys_spell (keys, pass);
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "invitation", word);
  json_object_set_string_member (object, "to", mt_right_names[pass->right]);
  json_object_set_int_member (object, "group", pass->group);
  return object;
}

/* All go into the JSON; the words leave out @told. */
static void
say_passes (MtCall *call, const MtKeys *keys, const MtPass *told)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < keys->passes->len; i++) {
    const MtPass *pass = &g_array_index (keys->passes, MtPass, i);
    g_autofree char *purpose = mt_pass_describe (pass);
    g_autofree char *word = mt_keys_spell (keys, pass);

    json_array_add_object_element (list, describe_pass (keys, pass));
    if (pass != told)
      mt_call_say (call, "%s: %s", purpose, word);
  }

  json_object_set_array_member (call->json, "invitations", list);
}

static void
say_pass (MtCall *call, const MtKeys *keys, const MtPass *pass)
{
  g_autofree char *word = mt_keys_spell (keys, pass);

  mt_call_say (call, "%s", word);
  json_object_set_string_member (call->json, "invitation", word);
}

/* A robot in memory must be what its file holds, or its edits would be lost. */
static gboolean
check_is_saved (const MtCall *call, GError **error)
{
  g_autoptr (MtScene) hosted = mt_host_get_scene (call->host, 0);
  g_autoptr (GBytes) saved = mt_assembly_serialise (hosted, call->path, NULL);
  g_autoptr (GBytes) own = mt_assembly_serialise (call->scene, call->path, NULL);

  return (saved && own && g_bytes_equal (saved, own)) ||
         mt_refuse (error, _ ("Save the assembly first, and open that file."));
}

static gboolean
run_serve (MtCall *call, GError **error)
{
  const MtHostOptions options = { mt_call_text (call, "listen"),
                                  (guint16) mt_call_number (call, "port", 0),
                                  (guint) mt_call_number (call, "groups", 0), mt_lab_run_commands };

  if (!check_has_file (call, error))
    return FALSE;

  call->host = mt_host_start (call->path, options, call->warnings, error);

  g_autoptr (MtKeys) keys = call->host && (!call->scene || check_is_saved (call, error))
                              ? mt_keys_load (call->path, FALSE, error)
                              : NULL;
  const MtPass *first = keys ? mt_keys_find_kind (keys, MT_RIGHT_EDIT, 0) : NULL;

  if (!keys)
    return FALSE;

  if (first)
    say_pass (call, keys, first);
  say_passes (call, keys, first);
  if (!mt_host_is_open (call->host))
    mt_call_say (
      call, "%s",
      _ ("Only this computer can join. “--listen 0.0.0.0” opens the lab to the network."));
  json_object_set_int_member (call->json, "port", keys->port);
  return TRUE;
}

static gboolean
withdraw (MtKeys *keys, const char *word, GError **error)
{
  g_autofree char *text = mt_invitation_find (word);
  MtInvitation invitation;

  if (g_str_equal (word, "all")) {
    g_array_set_size (keys->passes, 0);
    return TRUE;
  }

  if (!mt_invitation_parse (text ? text : word, &invitation, error))
    return FALSE;
  if (!mt_keys_find (keys, invitation.secret))
    return mt_refuse (error, _ ("That is none of this assembly’s invitations."));

  mt_keys_withdraw (keys, mt_keys_find (keys, invitation.secret));
  return TRUE;
}

static gboolean
run_invite (MtCall *call, GError **error)
{
  const guint group = (guint) mt_call_number (call, "group", 0);
  g_autoptr (MtKeys) keys =
    check_has_file (call, error) ? mt_keys_load (call->path, TRUE, error) : NULL;
  const MtPass *added = NULL;

  if (!keys || (!mt_call_has (call, "to") &&
                !mt_call_check_absent (call, "group", _ ("It goes with --to."), error)))
    return FALSE;
  if (keys->port == 0)
    return mt_fail_at (error, call->path, 0, _ ("This has never been shared. “serve” shares it."));
  if (group > mt_groups_count (call->path))
    return mt_refuse (error, _ ("There is no group %u."), group);

  for (guint i = 0; i < mt_call_count (call, "withdraw"); i++)
    if (!withdraw (keys, mt_call_text_at (call, "withdraw", i), error))
      return FALSE;

  if (mt_call_has (call, "to"))
    added = mt_keys_add (keys, (MtRight) mt_call_choice (call, "to", 0), group, error);
  if ((mt_call_has (call, "to") && !added) ||
      (mt_call_count_given (call, "to withdraw") > 0 && !mt_keys_save (keys, error)))
    return FALSE;

  if (added)
    say_pass (call, keys, added);
  else
    say_passes (call, keys, NULL);
  if (keys->passes->len == 0)
    mt_call_say (call, "%s", _ ("There are no invitations."));
  return TRUE;
}

static gboolean
check_in_lab (const MtCall *call, GError **error)
{
  return call->guest ||
         mt_refuse (error, _ ("That works only in a lab. Give an invitation for the robot."));
}

static JsonObject *
say_person (MtCall *call, const MtPerson *person)
{
  JsonObject *object = json_object_new ();
  JsonArray *held = json_array_new ();
  JsonArray *selected = json_array_new ();

  for (guint i = 0; i < person->presence.held->len; i++)
    json_array_add_string_element (held, g_array_index (person->presence.held, MtHeldPart, i).name);
  for (guint i = 0; i < person->presence.selection->len; i++)
    json_array_add_string_element (selected, person->presence.selection->pdata[i]);

  mt_call_say (call, person->only_watches ? _ ("%s is watching.") : _ ("%s is here."),
               person->name);
  json_object_set_string_member (object, "name", person->name);
  json_object_set_boolean_member (object, "edits", !person->only_watches);
  json_object_set_array_member (object, "holds", held);
  json_object_set_array_member (object, "selects", selected);
  return object;
}

static gboolean
run_lab (MtCall *call, GError **error)
{
  if (!check_in_lab (call, error) ||
      (mt_call_has (call, "say") && !mt_guest_say (call->guest, mt_call_text (call, "say"), error)))
    return FALSE;

  g_autoptr (MtLabView) view = mt_guest_look (call->guest);
  JsonArray *people = json_array_new ();
  JsonArray *chat = json_array_new ();

  for (guint i = 0; i < view->people->len; i++)
    json_array_add_object_element (people, say_person (call, view->people->pdata[i]));

  for (guint i = 0; i < view->chat->len; i++) {
    const MtChatLine *line = view->chat->pdata[i];
    JsonObject *object = json_object_new ();

    mt_call_say (call, "%s: %s", line->name, line->text);
    json_object_set_string_member (object, "name", line->name);
    json_object_set_string_member (object, "text", line->text);
    json_array_add_object_element (chat, object);
  }

  json_object_set_array_member (call->json, "people", people);
  json_object_set_array_member (call->json, "chat", chat);
  return TRUE;
}

static gboolean
run_undo (MtCall *call, GError **error)
{
  const gboolean is_redo = mt_call_has (call, "redo");

  if (!check_in_lab (call, error) || !mt_guest_undo (call->guest, is_redo, error))
    return FALSE;

  g_autoptr (MtLabView) view = mt_guest_look (call->guest);
  const char *label = view->labels[!is_redo];

  mt_call_say (call, is_redo ? _ ("Redone: %s") : _ ("Undone: %s"), label ? _ (label) : "");
  json_object_set_string_member (call->json, "edit", label);
  return TRUE;
}

const MtOperation mt_lab_operations[] = {
  {
    .name = "serve",
    .summary = N_ ("Share an assembly in a lab, and keep its file current"),
    .example = "arm.xml --listen 0.0.0.0",
    .keys = "`invitation`: that to edit; `port`; `invitations`, as of `invite`",
    MT_PARAMETERS (
      MT_OPTION ("listen", TEXT,
                 N_ ("One of this computer’s addresses, or 0.0.0.0 for all; by default loopback"),
                 .form = "ADDRESS"),
      MT_OPTION ("port", COUNT, N_ ("By default the last one, or else a free one"),
                 .range = { 0, G_MAXUINT16 }),
      MT_OPTION ("groups", COUNT, N_ ("Give so many groups a room each for an exercise"),
                 .range = { 1, MT_MAX_GROUPS }), ),
    .run = run_serve,
    .robot = MT_ROBOT_JUDGED,
    .runs_lab = TRUE,
  },
  {
    .name = "invite",
    .summary = N_ ("List the invitations to an assembly, make another, or withdraw one"),
    .example = "arm.xml --to watch",
    .keys = "`invitations`: a list of `invitation`, `to`, `group`. With `--to`, only `invitation`",
    MT_PARAMETERS (
      MT_OPTION ("to", CHOICE, N_ ("Make one with that right"), MT_CHOICES (given_rights)),
      MT_OPTION ("group", COUNT, N_ ("The group whose room that opens"),
                 .range = { 1, MT_MAX_GROUPS }),
      MT_OPTION ("withdraw", TEXT, N_ ("Withdraw this one, and send away those who came by it"),
                 .form = "INVITATION|all", .flags = MT_REPEATED), ),
    .run = run_invite,
    .robot = MT_ROBOT_JUDGED,
    .runs_lab = TRUE,
  },
  {
    .name = "lab",
    .summary = N_ ("List the people in a lab, and its chat"),
    .example = "invitation.txt --say Hello",
    .keys =
      "`people`: a list of `name`, `edits`, `holds`, `selects`; `chat`: a list of `name`, `text`",
    MT_PARAMETERS (MT_OPTION ("say", TEXT, N_ ("First write this in the chat")), ),
    .run = run_lab,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
    .runs_lab = TRUE,
  },
  {
    .name = "undo",
    .summary = N_ ("Take back your own last edit in a lab"),
    .example = "invitation.txt",
    .keys = "`edit`: what kind it was",
    MT_PARAMETERS (MT_OPTION ("redo", SWITCH, N_ ("Make again what you have taken back")), ),
    .run = run_undo,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
    .runs_lab = TRUE,
  },
  { 0 },
};
