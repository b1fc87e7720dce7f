/* Drags one part past its neighbours in a small and in a large assembly, and does for each frame
 * what the editor does. Every part has a mesh of its own. */
#include "contact/contacts.h"
#include "document/document.h"
#include "document/load.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/ids.h"
#include "render/gizmo.h"
#include "render/offscreen.h"
#include "render/picture.h"
#include "render/view.h"
#include "support/clock.h"
#include "support/solids.h"

#include <sys/resource.h>

#define FEW 50
#define MANY 500
#define COLUMNS 7
#define SPACING 100
#define FRAMES 200
#define ROUNDS 15
#define DRAWN_FRAMES 4

/* Microseconds for a frame. */
typedef struct {
  double main_loop;
  double contacts;
} Cost;

typedef struct {
  MtDocument *document;
  MtDrag *drag;
  MtCamera camera;
  GArray *contacts;
} Dragging;

/* Rings of 2,000 triangles in rows, each row a chain of hinges. The last ring is loose, and lies
 * so far above the first row that it is in turn clear of its rings, near them and cutting them. */
static MtScene *
build_scene (guint count)
{
  g_autoptr (MtScene) empty = mt_scene_new ();
  g_autoptr (MtScene) draft = mt_draft_fork (empty);

  for (guint i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf ("ring %u", i);
    MtPart *part = mt_draft_add_part (draft, name);
    MtShape shape = mt_shape_default (MT_SHAPE_MESH);
    const guint row = i / COLUMNS;
    MtVec3 at = { 0, SPACING * row, 0 };

    shape.source = mt_solid_torus (30 + i * 1e-3, 8, 50, 20);
    g_array_append_val (part->shapes, shape);

    if (i == count - 1) {
      at = mt_vec3 (-SPACING, 50, 15.5);
    } else if (i % COLUMNS > 0) {
      at = mt_vec3 (SPACING, 0, 0);
      part->joint = (MtJoint){ g_strdup (name), part->id - 1, MT_JOINT_REVOLUTE,
                               .axis = { 0, 0, 1 }, .limits = { -1, 1 } };
    }

    mt_part_set_placement (part, (MtPlacement){ .at = at });
    g_assert_true (mt_draft_bake (draft, part, NULL));
    if (part->joint.name)
      mt_draft_set_value (draft, part->id, 0.001);
  }

  return mt_draft_seal (draft, NULL);
}

static Dragging
dragging_start (guint count)
{
  g_autoptr (MtScene) scene = build_scene (count);
  g_autoptr (GArray) parts = mt_ids_new ();
  const MtPartId id = mt_scene_part_at (scene, count - 1)->id;
  const MtTransform frame = mt_scene_get_frame (scene, id);
  Dragging dragging = { .document = mt_document_new (), .camera = mt_camera_default (320, 180) };

  mt_load_prepare (scene, NULL);
  mt_document_reset (dragging.document, scene, (MtDocumentSource){ 0 });
  mt_view_fit (&(MtView){ 0 }, scene, &dragging.camera);
  mt_ids_add (parts, id);
  dragging.drag =
    mt_drag_new (scene, parts, (MtHandle){ MT_DRAG_ALONG, frame, MT_AXIS_X, frame.origin });

  return dragging;
}

static void
dragging_clear (Dragging *dragging)
{
  g_object_unref (dragging->document);
  mt_drag_free (dragging->drag);
  g_clear_pointer (&dragging->contacts, g_array_unref);
}

/* The frame at @share of the way. */
static MtDrawing *
make_frame (Dragging *dragging, double share, Cost *cost)
{
  MtDrag *drag = dragging->drag;
  const MtVec3 goal =
    mt_vec3_step (drag->handle.grip, mt_vec3_unit (MT_AXIS_X), share * SPACING * (COLUMNS + 1));
  const MtPixel pointer = mt_camera_project (&dragging->camera, goal);
  const double start = mt_test_read_clock ();

  mt_drag_follow (drag, mt_camera_ray (&dragging->camera, pointer), 0);

  g_autoptr (MtScene) scene = mt_drag_apply (drag, NULL);

  mt_document_preview (dragging->document, scene);

  const MtView view = { .selected = drag->parts, .contacts = dragging->contacts };
  const MtGizmo gizmo = { MT_GIZMO_MOVE,
                          mt_scene_get_frame (scene, g_array_index (drag->parts, MtPartId, 0)),
                          &dragging->camera };
  MtDrawing *drawing = mt_view_draw (&view, scene, &dragging->camera);

  mt_gizmo_draw (&gizmo, &drag->handle, drawing);

  const double drawn = mt_test_read_clock ();

  g_clear_pointer (&dragging->contacts, g_array_unref);
  dragging->contacts = mt_contacts_find (scene, (MtPairFilter){ .moved = drag->parts }, NULL);

  cost->main_loop += (drawn - start) / FRAMES;
  cost->contacts += (mt_test_read_clock () - drawn) / FRAMES;
  return drawing;
}

/* Drags all the way, and keeps the lowest costs in @best. */
static void
time_drag (Dragging *dragging, Cost *best)
{
  Cost cost = { 0 };

  for (int i = 0; i < FRAMES; i++)
    mt_drawing_free (make_frame (dragging, (double) i / FRAMES, &cost));

  *best =
    (Cost){ mt_min (best->main_loop, cost.main_loop), mt_min (best->contacts, cost.contacts) };
}

static void
print_row (const char *title, double few, double many)
{
  g_print ("%-22s %9.1f %9.1f %7.2f\n", title, few, many, many / few);
}

/* Returns whether each mesh was uploaded once. */
static gboolean
draw_drag (Dragging *dragging)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MtOffscreen) context = mt_offscreen_new (&error);
  g_autoptr (MtRenderer) renderer = context ? mt_renderer_new (&error) : NULL;
  guint at_first = 0;

  g_assert_no_error (error);
  for (int i = 0; i < DRAWN_FRAMES; i++) {
    g_autoptr (MtDrawing) drawing = make_frame (dragging, (double) i / DRAWN_FRAMES, &(Cost){ 0 });

    cairo_surface_destroy (mt_picture_take (renderer, drawing, &dragging->camera, 1, &error));
    g_assert_no_error (error);
    if (i == 0)
      at_first = mt_renderer_count_uploads (renderer);
  }

  const guint later = mt_renderer_count_uploads (renderer) - at_first;

  g_print ("Meshes uploaded: %u in the first frame, %u in the next %d\n", at_first, later,
           DRAWN_FRAMES - 1);
  return at_first == MANY && later == 0;
}

int
main (void)
{
  Dragging large = dragging_start (MANY);
  Dragging small = dragging_start (FEW);
  Cost few = { INFINITY, INFINITY };
  Cost many = few;

  /* In turns, so that a busy spell of the machine slows both. */
  for (int round = 0; round < ROUNDS; round++) {
    time_drag (&small, &few);
    time_drag (&large, &many);
  }

  dragging_clear (&small);

  g_print ("%-22s %3d parts %3d parts %7s\n", "Microseconds a frame", FEW, MANY, "ratio");
  print_row ("main loop", few.main_loop, many.main_loop);
  print_row ("contacts, in a thread", few.contacts, many.contacts);
  print_row ("both", few.main_loop + few.contacts, many.main_loop + many.contacts);

  const gboolean uploaded_once = draw_drag (&large);
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  g_print ("Peak memory: %ld MiB, with the video buffers if OpenGL is in software\n",
           usage.ru_maxrss / 1024);
  dragging_clear (&large);

  return !uploaded_once;
}
