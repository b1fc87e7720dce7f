#include "collision/kernel/path.h"

const MtKernel MT_ON_PATH (mt_kernel) = {
  .name = G_STRINGIFY (MT_PATH),
  .build = mt_tree_build,
  .near = mt_search_near,
  .closest = mt_search_closest,
  .sweep = mt_search_sweep,
  .passing = mt_search_passing,
  .along = mt_search_along,
  .separate = mt_search_separate,
};
