/* Reads a job. It comes from the core, and so is trusted. */
#include "cad/converter/modelling.h"

#include <cstring>

namespace
{

template <typename Item>
std::vector<Item>
to_items (const std::string &bytes)
{
  std::vector<Item> items (bytes.size () / sizeof (Item));

  std::memcpy (items.data (), bytes.data (), items.size () * sizeof (Item));
  return items;
}

/* Returns the text that follows it. */
template <typename Head>
std::string
take_head (const std::string &bytes, Head &head)
{
  head = to_items<Head> (bytes).at (0);
  return bytes.substr (sizeof head);
}

void
add_to_step (Step &step, const MtCadRecord &record, const std::string &bytes)
{
  if (record.kind == MT_CAD_JOB_STEP)
    take_head (bytes, step.plain);
  if (record.kind == MT_CAD_JOB_OUTLINE)
    step.outline = to_items<MtCadCorner> (bytes);
  if (record.kind == MT_CAD_JOB_FACETS)
    step.facets = to_items<MtCadFacet> (bytes);
  if (record.kind == MT_CAD_JOB_FILE) {
    step.path = take_head (bytes, step.file);
    step.is_step_file = record.number != 0;
  }
}

} // namespace

std::vector<JobPart>
read_job (std::istream &input)
{
  std::vector<JobPart> parts;
  MtCadRecord record = {};

  while (input.read (reinterpret_cast<char *> (&record), sizeof record)) {
    std::string bytes (record.size, '\0');

    input.read (bytes.data (), record.size);
    if (record.kind == MT_CAD_JOB_PART || parts.empty ())
      parts.emplace_back ();

    JobPart &part = parts.back ();

    if (record.kind == MT_CAD_JOB_STEP)
      part.solids.back ().emplace_back ();

    if (record.kind == MT_CAD_JOB_PART)
      part.name = take_head (bytes, part.plain);
    else if (record.kind == MT_CAD_JOB_SOLID)
      part.solids.emplace_back ();
    else
      add_to_step (part.solids.back ().back (), record, bytes);
  }

  return parts;
}
