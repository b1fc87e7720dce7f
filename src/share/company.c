#include "share/company.h"

#include "base/text.h"
#include "base/user.h"
#include "exercise/record.h"
#include "model/exercise.h"
#include "share/channel.h"
#include "share/delta.h"
#include "share/limits.h"
#include "share/presence.h"
#include "share/uploads.h"

/* Presence is gathered for so long, and then sent to all in one message. */
#define PRESENCE_MILLISECONDS 25

/* The revisions that an edit can be held against. */
#define KEPT_REVISIONS 64

struct MtCompany {
  MtLabCommons *lab;
  guint group;
  MtRoom *room;
  MtRoomState *state;
  struct {
    guint64 revision;
    MtScene *scene;
  } past[KEPT_REVISIONS];

  GPtrArray *members;
  GSource *gathering;
  GQueue chat; /* Its last messages. */
};

typedef struct {
  MtCompany *company;
  MtChannel *channel;
  MtRight right;
  guint number;
  gint64 since;

  /* Once it has said hello. */
  char *name;
  char *person;
  guint64 run;
  guint colour;

  MtPresence presence;
  gboolean is_news;    /* The others have not heard of that yet. */
  gboolean knows_all;  /* It has heard of all the others. */
  gboolean is_waiting; /* For an answer. */
  MtRoomState *state;  /* The one that it has, or NULL. */
  MtUpload upload;
  MtRateLimit chatting;
} Member;

static Member *
member_at (const MtCompany *self, guint index)
{
  return self->members->pdata[index];
}

static GBytes *
get_text (const Member *member, const MtRoomState *state)
{
  if (!state)
    return NULL;
  return member->right == MT_RIGHT_OWN ? state->own : state->travelling;
}

static GBytes *
write_state (const Member *member)
{
  const MtRoomState *state = member->company->state;

  return mt_message_write (
    MT_MESSAGE_STATE,
    g_variant_new ("(t@" MT_DELTA_TYPE ")", state->revision,
                   mt_delta_make (get_text (member, member->state), get_text (member, state))));
}

/* Takes @message, which may be NULL if nobody has written it yet. */
static void
send_state (Member *member, GBytes *message)
{
  if (member->state == member->company->state)
    return;

  mt_channel_send (member->channel, message ? message : write_state (member));
  g_clear_pointer (&member->state, mt_room_state_unref);
  member->state = mt_room_state_ref (member->company->state);
}

static GBytes *
write_people (const MtCompany *self, gboolean only_news)
{
  GVariantBuilder numbers;
  GVariantBuilder people;

  g_variant_builder_init (&numbers, G_VARIANT_TYPE ("au"));
  g_variant_builder_init (&people, G_VARIANT_TYPE ("a(usuy" MT_PRESENCE_TYPE ")"));
  for (guint i = 0; i < self->members->len; i++) {
    const Member *member = member_at (self, i);

    if (member->name)
      g_variant_builder_add (&numbers, "u", member->number);
    if (member->name && (member->is_news || !only_news))
      g_variant_builder_add (&people, "(usuy@" MT_PRESENCE_TYPE ")", member->number, member->name,
                             member->colour, (guchar) member->right,
                             mt_presence_pack (&member->presence));
  }

  return mt_message_write (MT_MESSAGE_PEOPLE,
                           g_variant_new ("(aua(usuy" MT_PRESENCE_TYPE "))", &numbers, &people));
}

/* Whoever is behind is told nothing, and later the present state of things. */
static void
catch_up (gpointer data)
{
  Member *member = data;

  if (!member->name)
    return;

  send_state (member, NULL);
  if (!member->knows_all)
    mt_channel_send (member->channel, write_people (member->company, FALSE));
  member->knows_all = TRUE;
}

static gboolean
spread_news (gpointer data)
{
  MtCompany *self = data;
  g_autoptr (GBytes) news = write_people (self, TRUE);

  for (guint i = 0; i < self->members->len; i++) {
    Member *member = member_at (self, i);

    member->is_news = FALSE;
    member->knows_all &= !mt_channel_is_behind (member->channel);
    if (member->knows_all)
      mt_channel_send (member->channel, g_bytes_ref (news));
  }

  mt_timer_clear (&self->gathering);
  return G_SOURCE_REMOVE;
}

static void
announce (Member *member)
{
  member->is_news = TRUE;
  if (!member->company->gathering)
    member->company->gathering =
      mt_timer_start (PRESENCE_MILLISECONDS, spread_news, member->company);
}

/* The name of whoever else holds a part, by that part's. */
static GHashTable *
list_holders (const Member *member)
{
  GHashTable *holders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < member->company->members->len; i++) {
    const Member *other = member_at (member->company, i);

    for (guint k = 0; other != member && k < other->presence.held->len; k++)
      g_hash_table_insert (holders,
                           g_strdup (g_array_index (other->presence.held, MtHeldPart, k).name),
                           g_strdup (other->name));
  }

  return holders;
}

/* Whoever takes hold of a part first has it. */
static void
take_presence (Member *member, GVariant *body)
{
  mt_presence_clear (&member->presence);
  member->presence = mt_presence_unpack (body);

  GArray *held = member->presence.held;
  g_autoptr (GHashTable) holders = held->len > 0 ? list_holders (member) : NULL;

  for (guint i = 0; i < held->len; i++)
    if (member->right == MT_RIGHT_WATCH ||
        g_hash_table_contains (holders, g_array_index (held, MtHeldPart, i).name))
      g_array_set_size (held, 0);

  announce (member);
}

/* Whatever has been done before it is known to the member by then. */
static void
answer (Member *member, const MtLabAnswer *answer)
{
  member->is_waiting = FALSE;
  catch_up (member);
  mt_channel_send (member->channel, mt_lab_answer_write (answer));
}

static void
answer_at_once (Member *member, const char *refusal)
{
  answer (member, &(MtLabAnswer){ .outcome = refusal ? MT_OUTCOME_REFUSED : MT_OUTCOME_DONE,
                                  .text = (char *) refusal });
}

/* A revision that is no longer kept is nearest to the oldest one that is. */
static const MtScene *
recall (const MtCompany *self, guint64 revision)
{
  const guint64 wanted = MAX (revision, self->state->revision - KEPT_REVISIONS + 1);

  return revision != 0 && self->past[wanted % KEPT_REVISIONS].revision == wanted
           ? self->past[wanted % KEPT_REVISIONS].scene
           : self->state->scene;
}

static void
ask_room (Member *member, MtMessageKind kind, GVariant *body)
{
  const MtCompany *self = member->company;
  MtRequest *request = g_new (MtRequest, 1);
  guint64 seen = 0;

  if (kind == MT_MESSAGE_COMMANDS)
    g_variant_get_child (body, 0, "t", &seen);

  *request = (MtRequest){
    .message = { kind, g_variant_ref (body) },
    .member = member->number,
    .person = g_strdup (member->person),
    .name = g_strdup (member->name),
    .is_owner = member->right == MT_RIGHT_OWN,
    .seen = mt_scene_ref (recall (self, seen)),
    .holders = list_holders (member),
  };
  member->is_waiting = TRUE;
  mt_room_ask (self->room, request);
}

/* The answer is no if the host has that file. */
static void
take_chunk (Member *member, GVariant *body)
{
  MtLabCommons *lab = member->company->lab;
  g_autoptr (GVariant) whole = NULL;
  g_autoptr (GError) error = NULL;
  const char *name;

  g_variant_get_child (body, 0, "&s", &name);

  g_autoptr (GBytes) known = mt_stock_find (lab->stock, name);

  if (mt_scene_get_goal (member->company->state->scene))
    answer_at_once (member, _ ("In an exercise, parts are only moved and joined."));
  else if (known)
    answer (member, &(MtLabAnswer){ .outcome = MT_OUTCOME_NO });
  else if (mt_upload_take (&member->upload, body, &lab->uploaded, &whole, &error) && whole)
    ask_room (member, MT_MESSAGE_PUT, whole);
  else
    answer_at_once (member, error ? error->message : NULL);
}

static void
send_chunk (const Member *member, GVariant *body)
{
  const char *name;
  guint32 offset;

  g_variant_get (body, "(&su)", &name, &offset);

  g_autoptr (GBytes) known = mt_stock_find (member->company->lab->stock, name);
  g_autoptr (GBytes) bytes = known ? g_bytes_ref (known) : g_bytes_new (NULL, 0);

  mt_channel_send (
    member->channel,
    mt_message_write (MT_MESSAGE_CHUNK,
                      g_variant_new ("(u@ay)", (guint32) g_bytes_get_size (bytes),
                                     mt_message_pack_bytes (bytes, offset, MT_CHUNK_BYTES))));
}

static void
chat (Member *member, GVariant *body)
{
  MtCompany *self = member->company;
  const char *typed;

  g_variant_get (body, "(&s)", &typed);

  g_autofree char *line = mt_text_tidy (typed);
  g_autofree char *too_long =
    g_strdup_printf (_ ("A line of the chat has from 1 to %u characters."), MT_MAX_CHAT_LENGTH);

  if (!*line || g_utf8_strlen (line, -1) > MT_MAX_CHAT_LENGTH) {
    answer_at_once (member, too_long);
  } else if (mt_rate_limit_take (&member->chatting, MT_CHAT_RATE) > 0) {
    answer_at_once (member, _ ("You are writing too fast."));
  } else {
    g_queue_push_tail (
      &self->chat, mt_message_write (MT_MESSAGE_SAID,
                                     g_variant_new ("(sus)", member->name, member->colour, line)));
    if (self->chat.length > MT_KEPT_CHAT_LINES)
      g_bytes_unref (g_queue_pop_head (&self->chat));

    for (guint i = 0; i < self->members->len; i++)
      if (member_at (self, i)->name)
        mt_channel_send (member_at (self, i)->channel, g_bytes_ref (self->chat.tail->data));
    answer_at_once (member, NULL);
  }
}

static gboolean
has_colour (gconstpointer member, gconstpointer colour)
{
  return ((const Member *) member)->name &&
         ((const Member *) member)->colour == *(const guint *) colour;
}

/* One who comes back takes the place of a connection that may not have been missed yet. */
static void
greet (Member *member, GVariant *body)
{
  const MtCompany *self = member->company;
  g_autofree char *title = g_filename_display_basename (self->lab->path);
  const char *name;
  const char *identity;

  g_variant_get (body, "(&s&st)", &name, &identity, &member->run);
  member->person = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  for (guint i = 0; i < self->members->len; i++) {
    Member *other = member_at (self, i);

    if (other->name && other->run == member->run && g_str_equal (other->person, member->person)) {
      g_clear_pointer (&other->name, g_free);
      g_array_set_size (other->presence.held, 0);
      mt_channel_close (other->channel, FALSE, NULL);
    }
  }

  while (g_ptr_array_find_with_equal_func (self->members, &member->colour, has_colour, NULL))
    member->colour++;
  member->name = mt_user_tidy_name (name);

  mt_channel_send (member->channel,
                   mt_message_write (MT_MESSAGE_WELCOME,
                                     g_variant_new ("(uysu)", member->number,
                                                    (guchar) member->right, title, self->group)));
  for (const GList *line = self->chat.head; line; line = line->next)
    mt_channel_send (member->channel, g_bytes_ref (line->data));
  catch_up (member);
  announce (member);
}

static void
receive (gpointer data, MtMessage *message)
{
  Member *member = data;
  const MtMessageKind kind = message->kind;

  if ((kind == MT_MESSAGE_HELLO) == (member->name != NULL) ||
      (kind <= MT_MESSAGE_SYNC && member->is_waiting))
    mt_channel_close (member->channel, TRUE, _ ("The host did not understand a message."));
  else if (kind == MT_MESSAGE_HELLO)
    greet (member, message->body);
  else if (kind == MT_MESSAGE_PRESENCE)
    take_presence (member, message->body);
  else if (kind == MT_MESSAGE_FETCH)
    send_chunk (member, message->body);
  else if (kind == MT_MESSAGE_CHAT)
    chat (member, message->body);
  else if (kind != MT_MESSAGE_SYNC && member->right == MT_RIGHT_WATCH)
    answer_at_once (member, _ ("Your invitation is only to watch."));
  else if (kind == MT_MESSAGE_PUT)
    take_chunk (member, message->body);
  else
    ask_room (member, kind, message->body);
}

static void
member_free (gpointer data)
{
  Member *member = data;
  MtLabCommons *lab = member->company->lab;

  lab->n_guests--;
  mt_channel_free (member->channel);
  mt_upload_clear (&member->upload, &lab->uploaded);
  mt_presence_clear (&member->presence);
  g_clear_pointer (&member->state, mt_room_state_unref);
  g_free (member->name);
  g_free (member->person);
  g_free (member);
}

static void
leave (gpointer data)
{
  Member *member = data;

  announce (member);
  g_ptr_array_remove (member->company->members, member);
}

void
mt_company_admit (MtCompany *company, MtEntry entry)
{
  static const MtChannelClass klass = { receive, catch_up, leave };
  Member *member = g_new (Member, 1);

  *member = (Member){ company,
                      mt_channel_new (entry, &klass, member),
                      entry.pass.right,
                      ++company->lab->last_number,
                      g_get_monotonic_time (),
                      .presence = mt_presence_new () };
  company->lab->n_guests++;
  g_ptr_array_add (company->members, member);
}

static void
set_state (MtCompany *self, const MtRoomState *state)
{
  g_autoptr (MtRoomState) old = self->state;

  self->state = mt_room_state_ref (state);
  self->past[state->revision % KEPT_REVISIONS].revision = state->revision;
  mt_scene_advance (&self->past[state->revision % KEPT_REVISIONS].scene,
                    mt_scene_ref (state->scene));
}

/* Most have the last revision, and so get the same message. */
static void
spread_state (MtCompany *self, const MtRoomState *state)
{
  g_autoptr (MtRoomState) last = mt_room_state_ref (self->state);
  g_autoptr (GBytes) usual = NULL;

  set_state (self, state);
  for (guint i = 0; state != last && i < self->members->len; i++) {
    Member *member = member_at (self, i);
    const gboolean is_usual = member->state == last && member->right != MT_RIGHT_OWN;

    if (!member->name || mt_channel_is_behind (member->channel))
      continue;
    if (is_usual && !usual)
      usual = write_state (member);
    send_state (member, is_usual ? g_bytes_ref (usual) : NULL);
  }
}

/* From the room's thread to the host's. */
typedef struct {
  MtCompany *company;
  MtRoomState *state;
  GPtrArray *requests;
} Tidings;

static gboolean
has_number (gconstpointer member, gconstpointer number)
{
  return ((const Member *) member)->number == *(const guint *) number;
}

static void
deliver (gpointer data)
{
  const Tidings *tidings = data;
  MtCompany *self = tidings->company;
  g_autoptr (MtRoomState) state = tidings->state;
  g_autoptr (GPtrArray) requests = tidings->requests;

  spread_state (self, state);
  for (guint i = 0; i < requests->len; i++) {
    const MtRequest *request = requests->pdata[i];
    guint32 size = 0;
    guint index;

    if (request->message.kind == MT_MESSAGE_PUT && request->answer.outcome == MT_OUTCOME_REFUSED) {
      g_variant_get_child (request->message.body, 1, "u", &size);
      self->lab->uploaded -= mt_upload_get_charge (size);
    }

    if (!g_ptr_array_find_with_equal_func (self->members, &request->member, has_number, &index))
      continue;

    mt_channel_send (
      member_at (self, index)->channel,
      mt_message_write (MT_MESSAGE_STEPS,
                        g_variant_new ("(msms)", request->labels[0], request->labels[1])));
    answer (member_at (self, index), &request->answer);
  }
}

static void
tell (gpointer owner, const MtRoomState *state, GPtrArray *requests)
{
  const Tidings tidings = { owner, mt_room_state_ref (state), requests };

  mt_loop_thread_post (tidings.company->lab->thread, deliver, g_memdup2 (&tidings, sizeof tidings),
                       g_free);
}

MtCompany *
mt_company_open (MtLabCommons *lab, guint group, const MtScene *like, MtWarnings *warnings,
                 GError **error)
{
  g_autofree char *path = mt_group_get_path (lab->path, group);
  g_autofree MtCompany *self = g_new0 (MtCompany, 1);

  self->lab = lab;
  self->group = group;
  self->room =
    mt_room_open ((MtRoomOptions){ path, like, lab->stock, lab->run, tell, self }, warnings, error);
  if (!self->room)
    return NULL;

  g_autoptr (MtRoomState) state = mt_room_get_state (self->room);

  self->members = g_ptr_array_new_with_free_func (member_free);
  set_state (self, state);
  mt_room_start (self->room);
  return g_steal_pointer (&self);
}

void
mt_company_stop (MtCompany *company)
{
  for (guint i = 0; i < company->members->len; i++)
    mt_channel_close (member_at (company, i)->channel, FALSE, _ ("The host has stopped sharing."));
  g_clear_pointer (&company->room, mt_room_free);
}

void
mt_company_free (MtCompany *company)
{
  g_ptr_array_unref (company->members);
  mt_timer_clear (&company->gathering);
  g_queue_clear_full (&company->chat, (GDestroyNotify) g_bytes_unref);
  for (guint i = 0; i < KEPT_REVISIONS; i++)
    g_clear_pointer (&company->past[i].scene, mt_scene_unref);
  mt_room_state_unref (company->state);
  g_free (company);
}

MtRoom *
mt_company_get_room (const MtCompany *company)
{
  return company->room;
}

void
mt_company_check (MtCompany *company, const MtKeys *keys, gboolean is_open)
{
  mt_room_check_patience (company->room);
  for (guint i = 0; i < company->members->len; i++) {
    const Member *member = member_at (company, i);
    const gint64 age = g_get_monotonic_time () - member->since;

    if (member->right != MT_RIGHT_OWN &&
        !mt_keys_find (keys, mt_channel_get_pass (member->channel)->secret))
      mt_channel_close (member->channel, TRUE, _ ("The invitation has been withdrawn."));
    else if (!is_open && !mt_channel_is_local (member->channel))
      mt_channel_close (member->channel, FALSE, _ ("The host has closed the lab to the network."));
    else if (!member->name && age > MT_GREETING_SECONDS * G_TIME_SPAN_SECOND)
      mt_channel_close (member->channel, FALSE, NULL);
    else
      mt_channel_check (member->channel);
  }
}
