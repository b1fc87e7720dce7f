#include "articulation/sliding.h"

void
mt_junction_find_slide (const MtJunction *junction, GArray *motions)
{
  (void) junction;
  (void) motions;
}
