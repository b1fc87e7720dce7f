#include "formats/jt/entropy.h"

/* Symbols are stored plus 2, and the escape is -2. */
#define ESCAPE 0

typedef struct {
  guint32 symbol;
  guint32 value;
  guint32 next_table;
  guint64 count;
  guint64 below; /* The counts of all earlier entries. */
} Entry;

/* In bits, of an entry's fields. */
typedef struct {
  guint symbol, count, value, next_table;
} Widths;

static const Entry *
entry_at (const GArray *table, guint index)
{
  return &g_array_index (table, Entry, index);
}

static GArray *
read_table (MtJtState *state, MtJtBits *bits, gboolean has_values)
{
  const guint32 n_entries = mt_jt_read_bits (bits, state->version == 8 ? 32 : 16);
  GArray *table = g_array_new (FALSE, FALSE, sizeof (Entry));
  Widths widths;
  guint64 below = 0;

  widths.symbol = state->version < 10 ? mt_jt_read_bits (bits, 6) : 1;
  widths.count = mt_jt_read_bits (bits, 6);
  widths.value = has_values ? mt_jt_read_bits (bits, state->version < 10 ? 6 : 7) : 0;
  widths.next_table = state->version == 8 ? mt_jt_read_bits (bits, 6) : 0;

  const guint32 least = has_values ? mt_jt_read_bits (bits, 32) : 0;

  mt_jt_expect (state, n_entries > 0 && n_entries <= 8 * bits->size);
  for (guint i = 0; i < n_entries && mt_jt_expect (state, bits->position <= 8 * bits->size); i++) {
    Entry entry = { .below = below };

    /* JT 10 has only a flag for the escape. */
    entry.symbol = mt_jt_read_bits (bits, widths.symbol) ^ (state->version == 10);
    entry.count = mt_jt_read_bits (bits, widths.count);
    entry.value = least + mt_jt_read_bits (bits, widths.value);
    entry.next_table = mt_jt_read_bits (bits, widths.next_table);
    below += entry.count;
    g_array_append_val (table, entry);
  }

  mt_jt_expect (state, below > 0 && below <= G_MAXUINT32);
  return table;
}

/* The second table has the values that its symbols have in the first. */
static void
lend_values (const GArray *first, GArray *second)
{
  g_autoptr (GHashTable) values = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < first->len; i++)
    g_hash_table_insert (values, GUINT_TO_POINTER (entry_at (first, i)->symbol),
                         GUINT_TO_POINTER (entry_at (first, i)->value));
  for (guint i = 0; i < second->len; i++)
    g_array_index (second, Entry, i).value = GPOINTER_TO_UINT (
      g_hash_table_lookup (values, GUINT_TO_POINTER (entry_at (second, i)->symbol)));
}

MtJtModel
mt_jt_read_model (MtJtCursor *cursor)
{
  const guint n_tables = cursor->state->version == 8 ? mt_jt_read_u8 (cursor) : 1;
  MtJtBits bits = { cursor->at, cursor->left, 0, 0 };
  MtJtModel model = { .tables = { read_table (cursor->state, &bits, TRUE) } };

  if (mt_jt_expect (cursor->state, n_tables == 1 || n_tables == 2) && n_tables == 2) {
    model.tables[1] = read_table (cursor->state, &bits, FALSE);
    lend_values (model.tables[0], model.tables[1]);
  }

  for (guint i = 0; i < model.tables[0]->len; i++)
    model.has_escape |= entry_at (model.tables[0], i)->symbol == ESCAPE;
  mt_jt_take (cursor, (bits.position + 7) / 8);
  return model;
}

void
mt_jt_model_clear (MtJtModel *model)
{
  g_clear_pointer (&model->tables[0], g_array_unref);
  g_clear_pointer (&model->tables[1], g_array_unref);
  g_clear_pointer (&model->rare, g_array_unref);
}

static guint32
get_value (MtJtState *state, MtJtModel *model, const Entry *entry)
{
  if (entry->symbol != ESCAPE)
    return entry->value;

  return mt_jt_expect (state, model->rare && model->n_rare_taken < model->rare->len)
           ? g_array_index (model->rare, guint32, model->n_rare_taken++)
           : 0;
}

/* The leaves of a Huffman tree have the indices of their entries. */
typedef struct {
  guint64 count;
  guint children[2]; /* By the bit. */
} Branch;

/* The code depends on how the writer's heap breaks ties, so no other kind of queue will do. Its
 * places count from 1. */
typedef struct {
  const Branch *branches;
  guint *places;
  guint size;
} Heap;

static guint64
weigh (const Heap *heap, guint place)
{
  return heap->branches[heap->places[place]].count;
}

static void
push (Heap *heap, guint branch)
{
  guint place = ++heap->size;

  for (; place > 1 && weigh (heap, place / 2) > heap->branches[branch].count; place /= 2)
    heap->places[place] = heap->places[place / 2];
  heap->places[place] = branch;
}

static guint
pop (Heap *heap)
{
  const guint lightest = heap->places[1];
  const guint last = heap->places[heap->size--];
  guint place = 1;

  for (guint child = 2; child <= heap->size; place = child, child *= 2) {
    child += child < heap->size && weigh (heap, child) > weigh (heap, child + 1);
    if (heap->branches[last].count < weigh (heap, child))
      break;
    heap->places[place] = heap->places[child];
  }

  heap->places[place] = last;
  return lightest;
}

void
mt_jt_decode_huffman (MtJtState *state, MtJtModel *model, MtJtBits *code, guint32 *values,
                      guint count)
{
  const GArray *table = model->tables[0];
  g_autofree Branch *branches = g_new0 (Branch, 2 * (gsize) table->len + 1);
  g_autofree guint *places = g_new0 (guint, table->len + 2);
  Heap heap = { branches, places, 0 };

  for (guint i = 0; i < table->len; i++) {
    branches[i].count = entry_at (table, i)->count;
    push (&heap, i);
  }

  for (guint next = table->len; heap.size > 1; next++) {
    const guint one = pop (&heap);
    const guint zero = pop (&heap);

    branches[next] = (Branch){ branches[one].count + branches[zero].count, { zero, one } };
    push (&heap, next);
  }

  for (guint i = 0; i < count && mt_jt_expect (state, code->position <= 8 * code->size); i++) {
    guint branch = places[1];

    while (branch >= table->len)
      branch = branches[branch].children[mt_jt_read_bit (code)];
    values[i] = get_value (state, model, entry_at (table, branch));
  }
}

/* The interval that is left, and the code within it. */
typedef struct {
  guint16 low, high, code;
} Interval;

static const Entry *
find_entry (const GArray *table, guint64 position)
{
  guint first = 0;

  for (guint end = table->len; end - first > 1;) {
    const guint middle = (first + end) / 2;

    if (entry_at (table, middle)->below <= position)
      first = middle;
    else
      end = middle;
  }

  return entry_at (table, first);
}

/* NULL if the code has left the interval. */
static const Entry *
narrow (Interval *self, const GArray *table, MtJtBits *bits)
{
  if (self->code < self->low || self->code > self->high)
    return NULL;

  const guint64 total =
    entry_at (table, table->len - 1)->below + entry_at (table, table->len - 1)->count;
  const guint64 size = (guint64) self->high - self->low + 1;
  const Entry *entry =
    find_entry (table, (((guint64) self->code - self->low + 1) * total - 1) / size);

  self->high = (guint16) (self->low + size * (entry->below + entry->count) / total - 1);
  self->low = (guint16) (self->low + size * entry->below / total);

  /* A top bit that both ends share is settled. Ends that close in on the middle are spread. */
  while ((self->high ^ self->low) < 0x8000 || (self->low & ~self->high & 0x4000)) {
    if ((self->high ^ self->low) >= 0x8000)
      *self = (Interval){ self->low & 0x3fff, self->high | 0x4000, self->code ^ 0x4000 };
    *self = (Interval){ (guint16) (self->low << 1), (guint16) (self->high << 1 | 1),
                        (guint16) (self->code << 1 | mt_jt_read_bit (bits)) };
  }

  return entry;
}

/* An escape in the second table stands for no value: it leads back to the first. */
void
mt_jt_decode_arithmetic (MtJtState *state, MtJtModel *model, MtJtBits *code, guint32 *values,
                         guint count)
{
  Interval interval = { 0, 0xffff, (guint16) mt_jt_read_bits (code, 16) };
  guint table = 0;

  for (guint i = 0; i < count && !state->is_faulty;) {
    const Entry *entry = narrow (&interval, model->tables[table], code);

    if (!entry || entry->next_table > (model->tables[1] != NULL)) {
      mt_jt_expect (state, FALSE);
      return;
    }

    if (table == 0 || entry->symbol != ESCAPE)
      values[i++] = get_value (state, model, entry);
    else
      mt_jt_spend (state, 1);
    table = entry->next_table;
  }
}
