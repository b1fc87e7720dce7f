/* Converts a STEP or IGES file or does a job, and answers as protocol.h says. */
#include "cad/converter/answer.h"
#include "cad/converter/modelling.h"

#include <OSD.hxx>
#include <Standard_ErrorHandler.hxx>
#include <Standard_OutOfMemory.hxx>

#include <cstdio>
#include <cstring>
#include <functional>
#include <iostream>
#include <sstream>
#include <sys/resource.h>
#include <unistd.h>

namespace
{

using Task = std::function<std::string ()>;

std::string
convert (bool is_step, const char *path, const Fineness &fineness)
{
  const Model model = is_step ? load_step (path) : load_iges (path);
  std::string answer;

  /* A bad entity is mostly the cause of a loss, which says more. */
  if (model.bad_entities > 0 && model.losses.empty ())
    add_remark (answer, MT_CAD_BAD_ENTITIES, model.bad_entities);
  add_list (answer, MT_CAD_LOST_SURFACES, model.losses);
  if (model.has_other_files)
    add_remark (answer, MT_CAD_OTHER_FILES);
  for (const std::string &name : model.missing_files)
    add_remark (answer, MT_CAD_MISSING_FILE, 0, name);

  add_bodies (answer, list_bodies (model), fineness);
  return answer;
}

std::string
answer_or_explain (const Task &task)
{
  std::string answer;

  try {
    OCC_CATCH_SIGNALS
    answer = task ();
  } catch (const Failure &failure) {
    add_remark (answer, failure.kind, failure.entity);
  } catch (const std::bad_alloc &) {
    add_remark (answer, MT_CAD_OUT_OF_MEMORY);
  } catch (const Standard_OutOfMemory &) {
    add_remark (answer, MT_CAD_OUT_OF_MEMORY);
  } catch (const Standard_Failure &failure) {
    std::ostringstream words;

    failure.Print (words);
    add_remark (answer, MT_CAD_EXCEPTION, 0, words.str ());
  }

  return answer;
}

void
lower_limit (int resource, rlim_t most)
{
  rlimit limit = {};

  if (getrlimit (resource, &limit) == 0 && limit.rlim_cur > most) {
    limit.rlim_cur = most;
    setrlimit (resource, &limit);
  }
}

/* A bad file should cost the user neither a core file nor all of the memory. AddressSanitizer
 * reserves more than any machine has. */
void
confine ()
{
  lower_limit (RLIMIT_CORE, 0);

  /* AddressSanitizer reserves terabytes. */
#ifndef MT_SANITIZED
  lower_limit (RLIMIT_DATA, sysconf (_SC_PHYS_PAGES) / 2 * sysconf (_SC_PAGESIZE));
#endif

  /* Lets OpenCASCADE skip an entity on which it faults. */
  OSD::SetSignal (false);
}

/* It is empty if the words make no sense. */
Task
choose_task (const std::vector<std::string> &words)
{
  const Fineness *fineness = words.size () > 1 ? find_fineness (words[1]) : nullptr;

  if (words.size () == 1 && words[0] == "write")
    return [] { return write_step (read_job (std::cin)); };
  if (words.size () == 2 && words[0] == "build" && fineness != nullptr)
    return [=] { return build_solid (read_job (std::cin).at (0).solids.at (0), *fineness); };
  if (words.size () == 3 && fineness != nullptr)
    return [=] { return convert (words[0] == "step", words[2].c_str (), *fineness); };
  return {};
}

} // namespace

int
main (int argc, char **argv) // NOLINT(bugprone-exception-escape): the core reports a crash.
{
  const Task task = choose_task ({ argv + 1, argv + argc });

  if (!task) {
    (void) std::fputs ("Mortise runs this program to read, build and write exact solids.\n",
                       stderr);
    return EXIT_FAILURE;
  }

  /* OpenCASCADE prints to standard output. */
  FILE *output = fdopen (dup (STDOUT_FILENO), "wb");

  if (output == nullptr || dup2 (STDERR_FILENO, STDOUT_FILENO) < 0)
    return EXIT_FAILURE;

  confine ();

  const std::string answer = answer_or_explain (task);
  MtCadHeader header = { {}, answer.size () };

  std::memcpy (header.magic, MT_CAD_MAGIC, sizeof header.magic);

  const bool written = std::fwrite (&header, sizeof header, 1, output) == 1 &&
                       std::fwrite (answer.data (), answer.size (), 1, output) == 1;

  return written && std::fflush (output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
