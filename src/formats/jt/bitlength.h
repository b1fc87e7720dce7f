/* JT's bitlength codec, which gives small numbers narrow fields. Each version has its own. */
#pragma once

#include "formats/jt/cursor.h"

void mt_jt_decode_bitlength (MtJtState *state, MtJtBits *code, guint32 *values, guint count);
