/* JT's Huffman and arithmetic codecs, and the tables of probabilities that they work from. */
#pragma once

#include "formats/jt/cursor.h"

typedef struct {
  /* JT 8 may have a second table, and then each symbol says which one the next is of. */
  GArray *tables[2];
  gboolean has_escape;

  /* The values that are too rare for a symbol, in their order. Each has the escape in its place. */
  GArray *rare;
  guint n_rare_taken;
} MtJtModel;

/* All but the rare values. */
MtJtModel mt_jt_read_model (MtJtCursor *cursor);
void mt_jt_model_clear (MtJtModel *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtJtModel, mt_jt_model_clear)

void mt_jt_decode_huffman (MtJtState *state, MtJtModel *model, MtJtBits *code, guint32 *values,
                           guint count);
void mt_jt_decode_arithmetic (MtJtState *state, MtJtModel *model, MtJtBits *code, guint32 *values,
                              guint count);
