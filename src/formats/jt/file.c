#include "formats/jt/file.h"

#include "base/error.h"
#include "base/gzip.h"
#include "base/limits.h"
#include "formats/jt/partitions.h"
#include "formats/jt/shape.h"

#include <lzma.h>

#define MAGIC "Version "
#define HEADER_TEXT_BYTES 80

/* The budget of a file, for each of its bytes. */
#define MOST_VALUES_A_BYTE 1000

typedef enum {
  STORED = 1,
  ZLIB,
  LZMA,
} Compression;

typedef struct {
  MtJtCursor data;
  MtJtSurface *surface; /* Once it is read. */
} Segment;

static void
segment_free (gpointer data)
{
  Segment *segment = data;

  g_clear_pointer (&segment->surface, mt_jt_surface_free);
  g_free (segment);
}

static gboolean
check (const MtJtFile *file, GError **error)
{
  if (*file->state.unread)
    return mt_fail_at (error, file->path, 0,
                       _ ("The file uses JT’s %s, which Mortise does not read."),
                       file->state.unread);

  return !file->state.is_faulty ||
         mt_fail_at (error, file->path, 0, _ ("The JT file is cut off or damaged."));
}

static MtJtCursor
seek (MtJtFile *file, guint64 offset)
{
  MtJtCursor cursor = mt_jt_cursor (&file->state, file->bytes);

  mt_jt_take (&cursor, offset);
  return cursor;
}

static guint64
read_offset (MtJtCursor *cursor)
{
  return cursor->state->version == 10 ? mt_jt_read_u64 (cursor) : mt_jt_read_u32 (cursor);
}

/* Every segment must be there, even if it is not read, so that a cut is always noticed. */
static void
read_contents (MtJtFile *file, MtJtCursor cursor)
{
  for (guint32 left = mt_jt_read_u32 (&cursor); left > 0 && !file->state.is_faulty; left--) {
    const MtJtGuid guid = mt_jt_read_guid (&cursor);
    MtJtCursor start = seek (file, read_offset (&cursor));
    Segment segment = { mt_jt_take (&start, mt_jt_read_u32 (&cursor)), NULL };

    mt_jt_take (&cursor, 4);
    mt_jt_take (&segment.data, sizeof guid + 8); /* It repeats its GUID, type and length. */
    g_hash_table_insert (file->segments, g_bytes_new (&guid, sizeof guid),
                         g_memdup2 (&segment, sizeof segment));
  }
}

static Segment *
find_segment (MtJtFile *file, const MtJtGuid *guid)
{
  g_autoptr (GBytes) key = g_bytes_new_static (guid, sizeof *guid);
  Segment *segment = g_hash_table_lookup (file->segments, key);

  return mt_jt_expect (&file->state, segment != NULL) ? segment : NULL;
}

static GBytes *
unpack_lzma (MtJtCursor packed)
{
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  lzma_stream stream = { .next_in = packed.at, .avail_in = packed.left };
  lzma_ret status = lzma_auto_decoder (&stream, MT_MAX_UNPACKED_BYTES, 0);
  guint8 buffer[1 << 15];

  while (status == LZMA_OK && plain->len <= MT_MAX_UNPACKED_BYTES) {
    stream.next_out = buffer;
    stream.avail_out = sizeof buffer;
    status = lzma_code (&stream, LZMA_FINISH);
    g_byte_array_append (plain, buffer, (guint) (sizeof buffer - stream.avail_out));
  }

  lzma_end (&stream);
  return status == LZMA_STREAM_END ? g_byte_array_free_to_bytes (g_steal_pointer (&plain)) : NULL;
}

/* NULL if it is damaged. */
static GBytes *
unpack (MtJtCursor cursor)
{
  const gboolean is_packed = mt_jt_read_u32 (&cursor) > STORED;

  mt_jt_take (&cursor, 4);

  const Compression compression = mt_jt_read_u8 (&cursor);
  g_autoptr (GBytes) bytes = g_bytes_new_static (cursor.at, cursor.left);

  if (!is_packed || compression == STORED)
    return g_steal_pointer (&bytes);
  if (compression == ZLIB)
    return mt_zlib_unpack (bytes, MT_MAX_UNPACKED_BYTES);
  if (compression == LZMA)
    return unpack_lzma (cursor);

  mt_jt_decline (cursor.state, "compression", compression);
  return NULL;
}

static void
read_outline (MtJtFile *file)
{
  MtJtCursor header = seek (file, HEADER_TEXT_BYTES);

  file->state.is_big_endian = mt_jt_read_u8 (&header) != 0;
  mt_jt_take (&header, 4);
  read_contents (file, seek (file, read_offset (&header)));

  const MtJtGuid guid = mt_jt_read_guid (&header);
  const Segment *segment = find_segment (file, &guid);
  g_autoptr (GBytes) graph = segment ? unpack (segment->data) : NULL;

  if (mt_jt_expect (&file->state, graph != NULL)) {
    MtJtCursor cursor = mt_jt_cursor (&file->state, graph);

    file->graph = mt_jt_read_graph (&cursor);
    mt_jt_find_partitions (&file->graph, file->path);
  }
}

MtJtFile *
mt_jt_file_open (const char *path, GBytes *bytes, GError **error)
{
  const char *text = g_bytes_get_data (bytes, NULL);
  const guint64 version =
    g_str_has_prefix (text, MAGIC) ? g_ascii_strtoull (text + strlen (MAGIC), NULL, 10) : 0;
  g_autoptr (MtJtFile) file = g_new (MtJtFile, 1);

  *file = (MtJtFile){
    g_strdup (path),
    g_bytes_ref (bytes),
    { .version = (guint) MIN (version, 255),
      .budget = MOST_VALUES_A_BYTE * g_bytes_get_size (bytes) },
    .segments = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                       segment_free),
  };

  if (version >= 8 && version <= 10)
    read_outline (file);
  else if (mt_jt_expect (&file->state, version > 0))
    mt_jt_decline (&file->state, "version", file->state.version);

  return check (file, error) ? g_steal_pointer (&file) : NULL;
}

void
mt_jt_file_free (MtJtFile *file)
{
  mt_jt_graph_clear (&file->graph);
  g_hash_table_unref (file->segments);
  g_bytes_unref (file->bytes);
  g_free (file->path);
  g_free (file);
}

const MtJtNode *
mt_jt_file_get_node (MtJtFile *file, guint32 number, GError **error)
{
  const MtJtNode *node = g_hash_table_lookup (file->graph.nodes, GUINT_TO_POINTER (number));

  mt_jt_expect (&file->state, node != NULL);
  return check (file, error) ? node : NULL;
}

const MtJtSurface *
mt_jt_file_get_surface (MtJtFile *file, const MtJtNode *shape, GError **error)
{
  Segment *segment = find_segment (file, &shape->segment);

  if (segment && !segment->surface)
    segment->surface = mt_jt_read_shape (&segment->data);
  return check (file, error) && segment ? segment->surface : NULL;
}
