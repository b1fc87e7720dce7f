/* Splits faces in two by the surface-area heuristic, over eight bins along each axis. */
#include "collision/kernel/path.h"

#define N_BINS 8
#define FEW (N_BINS * MT_LEAF_SIZE)

/* Of more items than this, an even sample chooses the split. */
#define SAMPLE 128

typedef gint32 Indices __attribute__ ((vector_size (16)));

typedef struct {
  MtTreeItem boxes[3][N_BINS];
  guint counts[3][N_BINS];
  guint8 of_item[3][FEW]; /* Where there are few. */
  MtQuad low;             /* Elsewhere, an item's bin is (middle - low) * scale. */
  MtQuad scale;
} Bins;

typedef struct {
  int axis;
  int bin; /* The first on the far side; 0 if there is no split. */
} Choice;

/* Twice the middle of its box. */
MT_INLINE MtQuad
middle_of (MtTreeItem item)
{
  return mt_lanes_high (item) - mt_lanes_low (item);
}

MT_INLINE void
put (Bins *bins, int axis, int bin, MtTreeItem item)
{
  bins->boxes[axis][bin] = mt_lanes_max (bins->boxes[axis][bin], item);
  bins->counts[axis][bin]++;
}

/* By rank, a leaf's worth to a bin. */
static void
bin_few (Bins *bins, const MtTreeRange *range)
{
  MtLanes keys[3][FEW / MT_LANES] = { 0 };

  for (guint i = 0; i < range->count; i++)
    for (int axis = 0; axis < 3; axis++)
      keys[axis][i / MT_LANES][i % MT_LANES] = middle_of (range->items[i])[axis];

  for (int axis = 0; axis < 3; axis++) {
    guint8 ties[FEW] = { 0 };

    for (guint i = 0; i < range->count; i++) {
      const MtLanes key = mt_lanes_all (keys[axis][i / MT_LANES][i % MT_LANES]);
      guint32 below = 0;

      for (guint k = 0; k * MT_LANES < range->count; k++)
        below |= mt_lanes_below (keys[axis][k], key) << (k * MT_LANES);

      const int rank = __builtin_popcount (below & G_MAXUINT32 >> (FEW - range->count));

      bins->of_item[axis][i] = (guint8) ((rank + ties[rank]++) / MT_LEAF_SIZE);
      put (bins, axis, bins->of_item[axis][i], range->items[i]);
    }
  }
}

/* By place. */
static void
bin_many (Bins *bins, const MtTreeRange *range)
{
  const guint stride = (range->count + SAMPLE - 1) / SAMPLE | 1;
  MtLanes spread = mt_lanes_all (-INFINITY);

  for (guint i = 0; i < range->count; i += stride)
    spread = mt_lanes_max (
      spread, mt_lanes_join (-middle_of (range->items[i]), middle_of (range->items[i])));

  bins->low = -mt_lanes_low (spread);
  bins->scale = 0.999F * N_BINS / (mt_lanes_high (spread) - bins->low + 1e-30F);

  for (guint i = 0; i < range->count; i += stride) {
    const Indices bin =
      __builtin_convertvector((middle_of (range->items[i]) - bins->low) * bins->scale, Indices);

    for (int axis = 0; axis < 3; axis++)
      put (bins, axis, bin[axis], range->items[i]);
  }
}

MT_INLINE float
cost_of (MtTreeItem box, guint count)
{
  const MtQuad size = mt_lanes_low (box) + mt_lanes_high (box);

  return (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) * (float) count;
}

static Choice
choose (const Bins *bins, int n_bins)
{
  Choice best = { 0, 0 };
  float least = INFINITY;

  for (int axis = 0; axis < 3; axis++) {
    float beyond[N_BINS];
    MtTreeItem box = mt_lanes_all (-INFINITY);
    guint count = 0;

    for (int bin = n_bins - 1; bin > 0; bin--) {
      box = mt_lanes_max (box, bins->boxes[axis][bin]);
      count += bins->counts[axis][bin];
      beyond[bin] = count > 0 ? cost_of (box, count) : INFINITY;
    }

    box = mt_lanes_all (-INFINITY);
    count = 0;

    for (int bin = 1; bin < n_bins; bin++) {
      box = mt_lanes_max (box, bins->boxes[axis][bin - 1]);
      count += bins->counts[axis][bin - 1];

      const float cost = cost_of (box, count) + beyond[bin];

      best = cost < least ? (Choice){ axis, bin } : best;
      least = cost < least ? cost : least;
    }
  }

  return best;
}

/* Lomuto's partition, without a branch. Returns how many items are on the near side. */
static guint
partition (const MtTreeRange *range, const Bins *bins, Choice choice)
{
  const float low = bins->low[choice.axis];
  const float scale = bins->scale[choice.axis];
  MtTreeItem *items = range->items;
  guint count = 0;

  for (guint i = 0; i < range->count; i++) {
    const MtTreeItem item = items[i];
    const float place = range->count <= FEW
                          ? (float) bins->of_item[choice.axis][i]
                          : (items[i][choice.axis + 4] - items[i][choice.axis] - low) * scale;

    items[i] = items[count];
    items[count] = item;
    count += place < (float) choice.bin;
  }

  return count;
}

static MtTreeRange
make_range (MtTreeItem *items, guint count)
{
  MtTreeRange range = { items[0], items, count };

  for (guint i = 1; i < count; i++)
    range.box = mt_lanes_max (range.box, items[i]);
  return range;
}

MtTreeRange
mt_tree_split (MtTreeRange *range, gboolean evenly)
{
  const guint n_leaves = (range->count + MT_LEAF_SIZE - 1) / MT_LEAF_SIZE;
  Bins bins;

  bins.low = bins.scale = (MtQuad){ 0 };
  for (int i = 0; i < 3 * N_BINS; i++) {
    bins.boxes[i / N_BINS][i % N_BINS] = mt_lanes_all (-INFINITY);
    bins.counts[i / N_BINS][i % N_BINS] = 0;
  }
  (range->count <= FEW ? bin_few : bin_many) (&bins, range);

  const Choice choice = choose (&bins, (int) MIN (n_leaves, N_BINS));
  const guint count =
    choice.bin == 0 || evenly ? n_leaves / 2 * MT_LEAF_SIZE : partition (range, &bins, choice);
  const MtTreeRange far = make_range (range->items + count, range->count - count);

  *range = make_range (range->items, count);
  return far;
}
