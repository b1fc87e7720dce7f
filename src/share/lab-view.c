#include "share/lab-view.h"

#include "base/text.h"
#include "base/user.h"
#include "share/limits.h"

static void
clear_line (gpointer data)
{
  MtChatLine *line = data;

  g_free (line->name);
  g_free (line->text);
}

static void
release_line (gpointer line)
{
  g_atomic_rc_box_release_full (line, clear_line);
}

/* The lists are shared between views, and so are replaced rather than changed. */
static void
replace_list (GPtrArray **list, GPtrArray *fresh)
{
  g_clear_pointer (list, g_ptr_array_unref);
  *list = fresh;
}

static GPtrArray *
new_people (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) mt_person_unref);
}

static void
set_text (char **text, const char *value)
{
  g_autofree char *tidy = value ? mt_text_tidy (value) : NULL;

  g_clear_pointer (text, g_ref_string_release);
  *text = tidy ? g_ref_string_new (tidy) : NULL;
}

MtLabView *
mt_lab_view_new (const MtLabView *earlier)
{
  MtLabView *view = g_atomic_rc_box_new (MtLabView);

  *view = earlier ? *earlier : (MtLabView){ 0 };
  view->text = view->text ? g_bytes_ref (view->text) : NULL;
  view->scene = view->scene ? mt_scene_ref (view->scene) : NULL;
  view->people = view->people ? g_ptr_array_ref (view->people) : new_people ();
  view->chat = view->chat ? g_ptr_array_ref (view->chat) : g_ptr_array_new ();
  mt_text_share (view->title);
  mt_text_share (view->labels[0]);
  mt_text_share (view->labels[1]);
  mt_text_share (view->problem);
  return view;
}

MtLabView *
mt_lab_view_ref (const MtLabView *view)
{
  return g_atomic_rc_box_acquire ((MtLabView *) view);
}

static void
clear_view (gpointer data)
{
  MtLabView *view = data;

  g_clear_pointer (&view->text, g_bytes_unref);
  g_clear_pointer (&view->scene, mt_scene_unref);
  g_ptr_array_unref (view->people);
  g_ptr_array_unref (view->chat);
  set_text (&view->title, NULL);
  set_text (&view->labels[0], NULL);
  set_text (&view->labels[1], NULL);
  set_text (&view->problem, NULL);
}

void
mt_lab_view_unref (MtLabView *view)
{
  g_atomic_rc_box_release_full (view, clear_view);
}

static void
hear_welcome (MtLabView *view, GVariant *body)
{
  const char *title;
  guchar right;

  g_variant_get (body, "(uy&su)", &view->number, &right, &title, &view->group);
  view->right = (MtRight) MIN (right, MT_RIGHT_OWN);
  view->n_said = 0;
  set_text (&view->title, title);
  replace_list (&view->chat, g_ptr_array_new ());
}

static void
hear_people (MtLabView *view, GVariant *body)
{
  g_autoptr (GHashTable) known =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) mt_person_unref);
  g_autoptr (GVariantIter) numbers = NULL;
  g_autoptr (GVariantIter) news = NULL;
  GVariant *presence = NULL;
  const char *name = NULL;
  guint number;
  guint colour;
  guchar right;

  for (guint i = 0; i < view->people->len; i++)
    g_hash_table_insert (known, GUINT_TO_POINTER (((MtPerson *) view->people->pdata[i])->number),
                         mt_person_ref (view->people->pdata[i]));

  g_variant_get (body, "(aua(usuy" MT_PRESENCE_TYPE "))", &numbers, &news);
  while (g_variant_iter_loop (news, "(u&suy@" MT_PRESENCE_TYPE ")", &number, &name, &colour, &right,
                              &presence))
    g_hash_table_insert (
      known, GUINT_TO_POINTER (number),
      mt_person_new ((MtPerson){ number, mt_user_tidy_name (name), colour, right == MT_RIGHT_WATCH,
                                 mt_presence_unpack (presence) }));

  replace_list (&view->people, new_people ());
  while (g_variant_iter_next (numbers, "u", &number) && view->people->len <= MT_MAX_GUESTS)
    if (g_hash_table_contains (known, GUINT_TO_POINTER (number)))
      g_ptr_array_add (view->people,
                       mt_person_ref (g_hash_table_lookup (known, GUINT_TO_POINTER (number))));
}

static void
hear_line (MtLabView *view, GVariant *body)
{
  GPtrArray *chat = g_ptr_array_new_with_free_func (release_line);
  MtChatLine *line = g_atomic_rc_box_new (MtChatLine);
  const char *name;
  const char *text;

  g_variant_get (body, "(&su&s)", &name, &line->colour, &text);
  line->name = mt_user_tidy_name (name);
  line->text = mt_text_tidy (text);

  for (guint i = view->chat->len >= MT_KEPT_CHAT_LINES; i < view->chat->len; i++)
    g_ptr_array_add (chat, g_atomic_rc_box_acquire (view->chat->pdata[i]));
  g_ptr_array_add (chat, line);
  replace_list (&view->chat, chat);
  view->n_said++;
}

void
mt_lab_view_hear (MtLabView *view, const MtMessage *message)
{
  const char *texts[2];

  if (message->kind == MT_MESSAGE_WELCOME) {
    hear_welcome (view, message->body);
  } else if (message->kind == MT_MESSAGE_PEOPLE) {
    hear_people (view, message->body);
  } else if (message->kind == MT_MESSAGE_SAID) {
    hear_line (view, message->body);
  } else if (message->kind == MT_MESSAGE_STEPS) {
    g_variant_get (message->body, "(m&sm&s)", &texts[0], &texts[1]);
    set_text (&view->labels[0], texts[0]);
    set_text (&view->labels[1], texts[1]);
  } else if (message->kind == MT_MESSAGE_BYE) {
    g_variant_get (message->body, "(b&s)", &view->is_over, &texts[0]);
    mt_lab_view_set_problem (view, texts[0]);
  }
}

void
mt_lab_view_set_problem (MtLabView *view, const char *problem)
{
  set_text (&view->problem, problem);
  if (problem)
    replace_list (&view->people, new_people ());
}

const MtPerson *
mt_lab_view_find_holder (const MtLabView *view, const char *part)
{
  for (guint i = 0; i < view->people->len; i++) {
    const MtPerson *person = view->people->pdata[i];

    for (guint k = 0; person->number != view->number && k < person->presence.held->len; k++)
      if (g_str_equal (g_array_index (person->presence.held, MtHeldPart, k).name, part))
        return person;
  }

  return NULL;
}
