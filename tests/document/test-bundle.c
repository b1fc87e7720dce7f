#include "document/bundle.h"
#include "document/load.h"
#include "ops/run.h"
#include "support/check.h"
#include "support/scenes.h"

#include <glib/gstdio.h>

#define INLINE(url) "#VRML V2.0 utf8\nInline { url \"" url "\" }\n"

/* The parts in the folder "source". */
static MtScene *
load_source (void)
{
  g_autofree char *folder = mt_test_path ("source");
  g_autoptr (MtScene) empty = mt_scene_new ();
  g_autoptr (MtLoad) load =
    mt_load_files ((const char *[]){ folder, NULL }, MT_LOAD_SIDE_BY_SIDE, NULL);
  g_autoptr (MtRun) run = mt_run_new (load->additions, 0);

  mt_run_execute (run, empty, NULL, NULL);
  g_assert_no_error (run->error);
  return mt_scene_ref (run->scene);
}

static void
move (const char *from, const char *to)
{
  g_autofree char *old_path = mt_test_path (from);
  g_autofree char *new_path = mt_test_path (to);

  g_assert_no_errno (g_rename (old_path, new_path));
}

/* The bundle must look the same after it has been moved, with the source gone. */
static void
check_portable (guint n_parts)
{
  g_autoptr (MtScene) scene = load_source ();
  g_autofree char *folder = mt_test_path ("robot");
  g_autofree char *moved = mt_test_path ("far/away/robot.xml");
  g_autoptr (GError) error = NULL;

  g_free (mt_bundle_save (scene, folder, NULL, &error));
  g_assert_no_error (error);
  move ("robot", "far/away");
  move ("source", "gone");

  g_autoptr (MtScene) copy = mt_test_load (moved);

  g_assert_cmpuint (mt_scene_count_parts (copy), ==, n_parts);
  for (guint i = 0; i < n_parts; i++) {
    const MtMesh *mesh = mt_scene_part_at (copy, i)->looks;
    const MtMesh *original = mt_scene_part_at (scene, i)->looks;

    mt_assert_vec3 (mesh->bounds.max, original->bounds.max, 0);
    g_assert_cmpmem (&mesh->faces[0].corners[0].colour, sizeof (MtColour),
                     &original->faces[0].corners[0].colour, sizeof (MtColour));
  }
}

static void
test_equal_names (void)
{
  g_free (mt_test_write_cube ("source/a/link.wrl", 10));
  g_free (mt_test_write_cube ("source/b/link.wrl", 20));
  check_portable (2);
}

static void
test_nested_inlines (void)
{
  g_free (mt_test_write ("source/a/top.wrl", INLINE ("../.shared/middle.wrl")));
  g_free (mt_test_write ("source/.shared/middle.wrl", INLINE ("deep/cube.wrl")));
  g_free (mt_test_write_cube ("source/.shared/deep/cube.wrl", 10));
  check_portable (1);
}

static void
test_linked_file_with_an_inline (void)
{
  g_autofree char *link = mt_test_path ("source/link.wrl");

  g_free (mt_test_write ("source/.store/top.wrl", INLINE ("cube.wrl")));
  g_free (mt_test_write_cube ("source/.store/cube.wrl", 10));
  g_assert_no_errno (symlink (".store/top.wrl", link));
  check_portable (1);
}

static void
test_obj_materials (void)
{
  g_free (mt_test_write ("source/a.obj", "mtllib red paint.mtl\nusemtl red\n"
                                         "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n"));
  g_free (mt_test_write ("source/red paint.mtl", "newmtl red\nKd 1 0 0\n"));
  check_portable (1);
}

static void
test_gltf_buffers (void)
{
  static const float corners[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };
  g_autofree char *buffer = mt_test_path ("source/data/corners.bin");
  g_autofree char *text =
    g_strdup ("{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
              "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
              "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
              "'bufferViews':[{'buffer':0,'byteLength':36}],"
              "'buffers':[{'uri':'data/corners.bin','byteLength':36}]}");

  g_assert_true (g_file_set_contents (buffer, (const char *) corners, sizeof corners, NULL));
  g_free (mt_test_write ("source/a.gltf", g_strdelimit (text, "'", '"')));
  check_portable (1);
}

static void
test_failure_leaves_nothing (void)
{
  g_autofree char *folder = mt_test_path ("out/robot");
  g_autoptr (GError) error = NULL;

  g_free (mt_test_write_cube ("source/a.wrl", 10));
  g_free (mt_test_write_cube ("source/b.wrl", 10));

  g_autoptr (MtScene) scene = load_source ();

  g_free (mt_test_write ("out/robot/mine.txt", "Keep this."));
  g_assert_null (mt_bundle_save (scene, folder, NULL, NULL));
  g_assert_cmpuint (mt_test_count_files ("out"), ==, 1);
  g_assert_cmpuint (mt_test_count_files ("out/robot"), ==, 1);

  move ("out/robot", "elsewhere");
  move ("source/b.wrl", "gone.wrl");
  g_assert_null (mt_bundle_save (scene, folder, NULL, &error));
  mt_assert_contains (error->message, "b.wrl");
  g_assert_cmpuint (mt_test_count_files ("out"), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/bundle/equal-names", test_equal_names);
  g_test_add_func ("/bundle/nested-inlines", test_nested_inlines);
  g_test_add_func ("/bundle/linked-file-with-an-inline", test_linked_file_with_an_inline);
  g_test_add_func ("/bundle/obj-materials", test_obj_materials);
  g_test_add_func ("/bundle/gltf-buffers", test_gltf_buffers);
  g_test_add_func ("/bundle/failure-leaves-nothing", test_failure_leaves_nothing);

  return g_test_run ();
}
