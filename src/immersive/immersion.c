#include "immersive/immersion.h"

#include "immersive/handling-thread.h"
#include "immersive/wearer-view.h"
#include "render/renderer.h"

/* Reference-counted. */
typedef struct {
  MtDrawing *drawing;
} Shown;

struct MtImmersion {
  GThread *thread;
  MtHandlingThread *hands;
  int is_ending; /* These three are atomic. */
  int has_begun;
  int n_undos;

  GMutex lock; /* For all below. */
  Shown *shown;
  gboolean has_stopped;
  GError *error;
};

typedef struct {
  MtRenderer *renderer;
  MtWearerView view;
} Frame;

static void
clear_shown (gpointer data)
{
  MtDrawing *drawing = ((Shown *) data)->drawing;

  for (guint i = 0; i < drawing->items->len; i++)
    mt_mesh_unref ((MtMesh *) g_array_index (drawing->items, MtDrawItem, i).mesh);
  mt_drawing_free (drawing);
}

static void
release_shown (Shown *shown)
{
  g_atomic_rc_box_release_full (shown, clear_shown);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Shown, release_shown)

static Shown *
acquire_shown (MtImmersion *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->shown ? g_atomic_rc_box_acquire (self->shown) : NULL;
}

static void
draw_eye (gpointer data, MtCamera lens, MtTransform eye)
{
  const Frame *frame = data;
  const MtCamera camera = mt_wearer_view_get_camera (&frame->view, lens, eye);
  g_autoptr (MtDrawing) drawing = mt_wearer_view_draw (&frame->view, &camera);

  mt_renderer_draw (frame->renderer, drawing, &camera, 1);
}

static gboolean
make_frame (MtImmersion *self, MtHeadset *headset, MtRenderer *renderer, GError **error)
{
  MtHeadsetReading reading;

  if (!mt_headset_begin_frame (headset, &reading, error))
    return FALSE;

  mt_handling_thread_add_reading (self->hands, &reading);
  g_atomic_int_add (&self->n_undos, reading.undoes);

  g_auto (MtHandled) handled = mt_handling_thread_get_state (self->hands, NULL);
  g_autoptr (Shown) shown = acquire_shown (self);

  if (!shown || handled.stage.scale == 0 || reading.wearer.scale == 0)
    return mt_headset_end_frame (headset, NULL, NULL, error);

  Frame frame = { renderer, { shown->drawing, &handled, .wearer = reading.wearer } };

  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++) {
    frame.view.bones[side] = mt_headset_get_bones (headset, side);
    if (handled.hands[side].vibration > 0)
      mt_headset_vibrate (headset, side, handled.hands[side].vibration);
  }

  return mt_headset_end_frame (headset, draw_eye, &frame, error);
}

static void
make_frames (MtImmersion *self, GError **error)
{
  g_autoptr (MtHeadset) headset = mt_headset_open (error);
  g_autoptr (MtRenderer) renderer = headset ? mt_renderer_new (error) : NULL;

  g_atomic_int_set (&self->has_begun, renderer != NULL);
  while (renderer && !g_atomic_int_get (&self->is_ending))
    if (!make_frame (self, headset, renderer, error))
      break;
}

/* In the end each hand opens, so that what it has moved is kept. */
static gpointer
run (gpointer data)
{
  MtImmersion *self = data;
  GError *error = NULL;

  make_frames (self, &error);
  for (int side = 0; side < MT_N_SIDES; side++)
    mt_handling_thread_add_reading (self->hands, &(MtHeadsetReading){ 0 });

  g_mutex_lock (&self->lock);
  self->has_stopped = TRUE;
  self->error = error;
  g_mutex_unlock (&self->lock);
  return NULL;
}

MtImmersion *
mt_immersion_new (void)
{
  MtImmersion *self = g_new0 (MtImmersion, 1);

  g_mutex_init (&self->lock);
  self->hands = mt_handling_thread_new ();
  self->thread = g_thread_new ("headset", run, self);
  return self;
}

void
mt_immersion_end (MtImmersion *self)
{
  g_atomic_int_set (&self->is_ending, TRUE);
}

void
mt_immersion_free (MtImmersion *self)
{
  mt_immersion_end (self);
  g_thread_join (self->thread);
  mt_handling_thread_free (self->hands);
  g_clear_pointer (&self->shown, release_shown);
  g_clear_error (&self->error);
  g_mutex_clear (&self->lock);
  g_free (self);
}

MtImmersionNews
mt_immersion_take_news (MtImmersion *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  MtImmersionNews news = {
    .n_undos = g_atomic_int_and ((guint *) &self->n_undos, 0),
    .has_begun = g_atomic_int_get (&self->has_begun),
    .is_over = self->has_stopped && mt_handling_thread_is_idle (self->hands),
  };

  news.handled = mt_handling_thread_get_state (self->hands, &news.script);
  news.error = news.is_over ? g_steal_pointer (&self->error) : NULL;
  return news;
}

void
mt_immersion_news_clear (MtImmersionNews *news)
{
  mt_handled_clear (&news->handled);
  g_clear_pointer (&news->script, g_ptr_array_unref);
  g_clear_error (&news->error);
}

void
mt_immersion_show (MtImmersion *self, MtDrawing *drawing)
{
  for (guint i = 0; i < drawing->items->len; i++)
    mt_mesh_ref (g_array_index (drawing->items, MtDrawItem, i).mesh);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->shown, release_shown);
  self->shown = g_atomic_rc_box_dup (sizeof (Shown), &(Shown){ drawing });
}

void
mt_immersion_set_terms (MtImmersion *self, const MtHandlingTerms *terms)
{
  mt_handling_thread_set_terms (self->hands, terms);
}
