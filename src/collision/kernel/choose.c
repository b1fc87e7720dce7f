/* Chooses a path, and keeps the trees. This file alone is compiled only once. */
#include "collision/kernel/kernel.h"

static const MtKernel *
choose (void)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("popcnt") &&
      !g_getenv ("MORTISE_PORTABLE"))
    return &mt_kernel_avx2;
#endif
  return &mt_kernel_portable;
}

const MtKernel *
mt_kernel_get (void)
{
  static const MtKernel *chosen;

  if (g_once_init_enter (&chosen))
    g_once_init_leave (&chosen, choose ());
  return chosen;
}

static gpointer
tree_new (const MtMesh *mesh)
{
  return mt_kernel_get ()->build (mesh);
}

const MtTree *
mt_mesh_get_tree (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_TREE, tree_new, (GDestroyNotify) mt_tree_free);
}

void
mt_tree_free (MtTree *tree)
{
  g_aligned_free (tree->nodes);
  g_free (tree->leaves);
  g_free (tree);
}

gsize
mt_tree_count_bytes (const MtTree *tree)
{
  return sizeof *tree + tree->n_nodes * sizeof *tree->nodes + tree->n_leaves * sizeof *tree->leaves;
}
