#include "editor/state/review.h"

static void
go_to (MtReview *self, guint step)
{
  self->step = step;
  self->serial++;
  self->wants_axis = FALSE;
  if (!self->steps || self->pointed >= mt_review_get_proposal (self)->links->len)
    self->pointed = 0;
}

void
mt_review_clear (MtReview *self)
{
  g_clear_pointer (&self->scene, mt_scene_unref);
  g_clear_pointer (&self->steps, g_ptr_array_unref);
  go_to (self, 0);
}

void
mt_review_start (MtReview *self, const MtScene *scene, MtProposal *proposal)
{
  mt_review_clear (self);
  self->scene = mt_scene_ref (scene);
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_proposal_free);
  g_ptr_array_add (self->steps, proposal);
}

void
mt_review_advance (MtReview *self, MtProposal *proposal)
{
  g_ptr_array_set_size (self->steps, (int) self->step + 1);
  g_ptr_array_add (self->steps, proposal);
  go_to (self, self->step + 1);
}

const MtProposal *
mt_review_get_proposal (const MtReview *self)
{
  return self->steps ? self->steps->pdata[self->step] : NULL;
}

gboolean
mt_review_can_step (const MtReview *self, int by)
{
  return self->is_open && !self->is_busy && self->steps &&
         (by < 0 ? self->step > 0 : self->step + 1 < self->steps->len);
}

void
mt_review_step (MtReview *self, int by)
{
  go_to (self, by < 0 ? self->step - 1 : self->step + 1);
}
