/* Tables of poses, as people save them. */
#include "formats/csv/poses.h"
#include "support/check.h"
#include "support/scenes.h"

#define CHUNK 65536

typedef struct {
  const char *name;
  const char *text;
  const char *encoding; /* To convert it to, or NULL. */
} Form;

typedef struct {
  const char *name;
  const char *text;
  const char *message; /* A piece of it. */
} BadTable;

/* Each holds these two poses. */
static const double poses[] = { 10.5, -1200.25, -90, 3 };

static const Form forms[] = {
  { "clean", "left_hip,rail\n10.5,-1200.25\n-90,3\n", NULL },
  { "no-last-line-end", "left_hip,rail\n10.5,-1200.25\n-90,3", NULL },
  { "semicolons", "left_hip;rail\n10.5;-1200.25\n-90;3\n", NULL },
  { "tabs", "left_hip\trail\n10.5\t-1200.25\n-90\t3\n", NULL },
  { "decimal-commas", "left_hip;rail\n10,5;-1200,25\n-90;3\n", NULL },
  { "decimal-commas-and-tabs", "left_hip\trail\n10,5\t-1200,25\n-90\t3,0\n", NULL },
  { "quoted-decimal-commas", "left_hip,rail\n\"10,5\",\"-1200,25\"\n-90,3\n", NULL },
  { "thousands", "left_hip;rail\n10,5;-1.200,25\n-90;3\n", NULL },
  { "typeset", "left_hip;rail\n+10,5°;−1\u202F200,25\n−9e1;3 mm\n", NULL },
  { "byte-order-mark", "\uFEFFleft_hip,rail\n10.5,-1200.25\n-90,3\n", NULL },
  { "utf-16le", "\uFEFFleft_hip\trail\r\n10.5\t-1200.25\r\n-90\t3\r\n", "UTF-16LE" },
  { "utf-16be", "\uFEFFleft_hip,rail\n10.5,-1200.25\n-90,3\n", "UTF-16BE" },
  { "latin-1", "Größe;left_hip (°);rail\nä;10,5;-1200,25\nö;-90;3\n", "ISO-8859-1" },
  { "crlf", "left_hip,rail\r\n10.5,-1200.25\r\n-90,3\r\n", NULL },
  { "cr", "left_hip,rail\r10.5,-1200.25\r-90,3\r", NULL },
  { "quotes", "\"left_hip\",\"rail\"\n\"10.5\",\"-1200.25\"\n\"-90\",\"3\"\n", NULL },
  { "spaces", " left_hip , rail \n 10.5 , -1200.25 \n-90, 3\n", NULL },
  { "title", "Walk; take 2\n\nrail,,\nleft_hip,rail\n10.5,-1200.25\n-90,3\n", NULL },
  { "separator-line", "sep=;\nleft_hip;rail\n10,5;-1200,25\n-90;3\n", NULL },
  { "empty-rows", "\n,\nleft_hip,rail\n\n10.5,-1200.25\n,\n \n-90,3\n\n\n", NULL },
  { "comments", "# left_hip,rail\n# \xE4\n10.5,-1200.25\n#1,2\n-90,3\n", NULL },
  { "letter-case", "Left Hip,RAIL\n10.5,-1200.25\n-90,3\n", NULL },
  { "reordered", "rail,left_hip\n-1200.25,10.5\n3,-90\n", NULL },
  { "extra-columns",
    "time,left_hip,note,rail,\n0,10.5,\"a,\n\"\"b\"\"\",-1200.25,\n1,-90,2\" up,3,\n", NULL },
  { "numbered-labels", "pose,left_hip,rail\n#1,10.5,-1200.25\n#2,-90,3\n", NULL },
  { "joints-as-labels", "from,to,left_hip,rail\nrail,left_hip,10.5,-1200.25\n,,-90,3\n", NULL },
  { "row-of-units", "time,left_hip,rail\ns,[deg],m\n0,10.5,-1.20025\n1,-90,0.003\n", NULL },
  { "words", "left_hip [Radians],rail ( metres )\n0.1832595714594046,-1.20025\n-90 degrees,0.003\n",
    NULL },
  { "suffixes", "left_hip_rad,rail in cm\n0.1832595714594046,-120.025\n-90°,0.3\n", NULL },
  { "suffix-beside-a-name", "left_hip_rad,left_hip,rail\n7,10.5,-1200.25\n7,-90,3\n", NULL },
  { "row-of-words", "time,left_hip,rail\nseconds,degrees,(meters)\n0,10.5,-1.20025\n1,-90,0.003\n",
    NULL },
  { "row-of-some-units", "left_hip,rail\n\n,m\n10.5,-1.20025\n-90,0.003\n", NULL },
  { "row-of-dashes", "left_hip,rail\n-,[-]\n10.5,-1200.25\n-90,3\n", NULL },
  { "comment-of-units", "# left_hip,rail\n# deg,m\n10.5,-1.20025\n-90,0.003\n", NULL },
  { "units-under-a-ruler", "left_hip,rail\n# ------\n---,---\ndeg,m\n10.5,-1.20025\n-90,0.003\n",
    NULL },
  { "comment-of-one-unit", "left_hip,rail\n# rad\n10.5,-1200.25\n-90,3\n", NULL },
  { "empty-columns", ",left_hip,,rail,\n,deg,,mm,\n,10.5,,-1200.25,\n,-90,,3,\n", NULL },
  { "settled-later", "left_hip;rail\n10,500;-1200,250\n-90,000;3,000\n", NULL },
  { "units", "left_hip [rad],rail (m)\n0.1832595714594046,-1.20025\n-90°,0.003\n", NULL },
};

static const BadTable bad_tables[] = {
  { "word", "Title\nleft_hip,rail\n\n1,2\n3,abc\n", "Row 5, column 2 (“rail”): “abc” is not" },
  { "after-a-cell-of-two-lines", "n,rail\n\"a\nb\",1\nc,x\n", "Row 3, column 2" },
  { "empty-cell", "left_hip,rail\n,2\n", "Row 2, column 1 (“left_hip”): The cell is empty" },
  { "empty-at-first", "left_hip,rail\n1,\n2,\n3,4\n",
    "Row 2, column 2 (“rail”): The cell is empty" },
  { "empty-later", "left_hip,rail\n1,2\n3,\n", "Row 3, column 2 (“rail”): The cell is empty" },
  { "all-empty", "n,rail\n1,\n2,\n", "Row 2, column 2 (“rail”): The cell is empty" },
  { "short-row", "left_hip,rail\n1\n", "Row 2, column 2" },
  { "long-row", "left_hip,rail\n1,5,2,5\n", "Row 2 has more cells" },
  { "spreadsheet-error", "left_hip,rail\n1,2\n#DIV/0!,2\n", "Row 3, column 1" },
  { "not-available", "left_hip,rail\n#N/A,2\n", "Row 2, column 1" },
  { "nan", "left_hip,rail\nnan,2\n", "Row 2, column 1" },
  { "infinite", "left_hip,rail\n1e999,2\n", "Row 2, column 1" },
  { "huge", "left_hip,rail\n1e300,2\n", "Row 2, column 1" },
  { "past-a-limit", "left_hip,rail\n1,2001\n", "Row 2, column 2" },
  { "ambiguous", "left_hip;rail\n1.5;1,200\n", "could be read in two ways" },
  { "ambiguous-first", "left_hip;rail\n1;1.200\n1,5;2\n", "“1.200” could be read in two ways" },
  { "among-whole-numbers", "left_hip,rail\n1,\"1,200\"\n2,3\n",
    "Row 2 (“rail”): “1,200” could be 1200 or 1.2" },
  { "beside-a-note", "note;rail\n1,2;1,200\n1,5 turns;3\n", "could be 1200 or 1.2" },
  { "among-its-like", "left_hip;rail\n1;-1,200 mm\n2;1,500\n", "could be -1200 or -1.2" },
  { "point-and-semicolons", "left_hip;rail\n1;1.200\n", "could be 1200 or 1.2" },
  { "twice", "rail,Rail\n1,2\n", "columns 1 and 2 both set" },
  { "wrong-unit", "rail (rad)\n1\n", "does not suit" },
  { "no-header", "1,2\n", "such as “left_hip,rail”" },
  { "empty", "", "No row names a joint" },
  { "open-quote", "left_hip,rail\n\"1,2\n", "cut off" },
};

static MtKinematicTree *
make_rig (const char *turning, const char *sliding)
{
  g_autofree char *text =
    g_strdup_printf ("<part name='a'/><part name='b'/><part name='c'/>"
                     "<joint name='%s' type='continuous' parent='a' child='b'/>"
                     "<joint name='%s' type='prismatic' parent='b' child='c' limits='-2000 2000'/>",
                     turning, sliding);
  g_autoptr (MtScene) scene = mt_test_parse_scene (text);

  return mt_kinematic_tree_new (scene);
}

/* Reads up to three poses, and returns how many there were. */
static guint
read_text (const MtKinematicTree *tree, const char *text, const char *encoding, double *settings,
           GError **error)
{
  g_autofree char *path = mt_test_write ("poses.csv", text);
  gsize length = 0;
  g_autofree char *bytes =
    encoding ? g_convert (text, -1, encoding, "UTF-8", NULL, &length, NULL) : NULL;
  guint count = 3;

  if (encoding)
    g_assert_true (g_file_set_contents (path, bytes, (gssize) length, NULL));

  g_autoptr (MtPoseTable) table = mt_pose_table_open (path, tree, NULL, error);

  return table && mt_pose_table_read (table, settings, &count, error) ? count : 0;
}

static void
check_text (const MtKinematicTree *tree, const char *text, const char *encoding,
            const double *wanted)
{
  g_autoptr (GError) error = NULL;
  double settings[6] = { 0 };
  const guint count = read_text (tree, text, encoding, settings, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (count, ==, 2);
  for (int i = 0; i < 4; i++)
    mt_assert_near (i % 2 ? settings[i] : mt_degrees (settings[i]), wanted[i], 1e-9);
}

static void
test_form (gconstpointer data)
{
  const Form *form = data;
  g_autoptr (MtKinematicTree) tree = make_rig ("left_hip", "rail");

  check_text (tree, form->text, form->encoding, poses);
}

static void
test_bad (gconstpointer data)
{
  const BadTable *table = data;
  g_autoptr (MtKinematicTree) tree = make_rig ("left_hip", "rail");
  g_autoptr (GError) error = NULL;
  double settings[6];

  read_text (tree, table->text, NULL, settings, &error);
  g_assert_nonnull (error);
  mt_assert_contains (error->message, "poses.csv");
  mt_assert_contains (error->message, table->message);
}

static void
test_three_decimals (void)
{
  g_autoptr (MtKinematicTree) tree = make_rig ("left_hip", "rail");
  const double wanted[] = { 1, 1.2, 2, 3 };

  check_text (tree, "left_hip,rail\n1,1.200\n2,3\n", NULL, wanted);
  check_text (tree, "left_hip;rail\n1;1,200\n2,0;3\n", NULL, wanted);
  check_text (tree, "time;left_hip;rail\n0,5;1;1,200\n1;2;3\n", NULL, wanted);
  check_text (tree, "time;left_hip;rail\n0;1;1,200\n0,5;2;3\n", NULL, wanted);
  check_text (tree, "left_hip;rail\n1;1,200.5\n2;1,500\n", NULL, (double[]){ 1, 1200.5, 2, 1500 });
}

/* The time of a row that says 2, or NAN if it is refused. */
static double
read_time (const char *header)
{
  g_autoptr (MtKinematicTree) tree = make_rig ("left_hip", "rail");
  g_autofree char *text = g_strconcat (header, "\n2,1\n", NULL);
  g_autofree char *path = mt_test_write ("poses.csv", text);
  g_autoptr (MtPoseTable) table = mt_pose_table_open (path, tree, NULL, NULL);
  double settings[2];
  double time = 0;
  guint count;

  return mt_pose_table_read_timed (table, settings, &time, &count, NULL) ? time : NAN;
}

static void
test_units_of_time (void)
{
  mt_assert_near (read_time ("time (sim),rail"), 2, 1e-12);
  mt_assert_near (read_time ("time,rail\nelapsed,mm"), 2, 1e-12);
  mt_assert_near (read_time ("Time [s.],rail"), 2, 1e-12);
  mt_assert_near (read_time ("Time [ms.],rail"), 0.002, 1e-12);
  g_assert_true (isnan (read_time ("time (mm),rail")));
}

static void
test_numbers_as_names (void)
{
  g_autoptr (MtKinematicTree) tree = make_rig ("1", "2");

  check_text (tree, "1,2\n2,1\n-1,1\n", NULL, (double[]){ 2, 1, -1, 1 });
}

/* Every character of two rows is in turn the last of a chunk. */
static void
test_chunk_boundary (void)
{
  static const char header[] = "\uFEFFleft_hip,rail,note\r\n";
  static const char rows[] = "\r\n10.5,-1200.25,\"a\"\"\r\nä\"\r\n\"-90\",3,\r\n";
  g_autoptr (MtKinematicTree) tree = make_rig ("left_hip", "rail");

  for (gsize shift = 0; shift < sizeof rows; shift++) {
    g_autofree char *filler = g_strnfill (CHUNK - strlen (header) - shift, ' ');
    g_autofree char *text = g_strconcat (header, filler, rows, NULL);
    g_autofree char *bad = g_strconcat (text, "x", NULL);
    g_autoptr (GError) error = NULL;
    double settings[6];

    check_text (tree, text, shift % 2 ? "UTF-16LE" : NULL, poses);
    read_text (tree, bad, NULL, settings, &error);
    mt_assert_contains (error ? error->message : "", "Row 5, column 1");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    mt_test_add_case ("/csv/form", forms[i].name, &forms[i], test_form);
  for (gsize i = 0; i < G_N_ELEMENTS (bad_tables); i++)
    mt_test_add_case ("/csv/bad", bad_tables[i].name, &bad_tables[i], test_bad);
  g_test_add_func ("/csv/numbers-as-names", test_numbers_as_names);
  g_test_add_func ("/csv/three-decimals", test_three_decimals);
  g_test_add_func ("/csv/units-of-time", test_units_of_time);
  g_test_add_func ("/csv/chunk-boundary", test_chunk_boundary);

  return g_test_run ();
}
