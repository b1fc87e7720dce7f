#include "bench/ompl-peer.h"

#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

namespace
{

const double *
get_values (const ompl::base::State *state)
{
  return state->as<ompl::base::RealVectorStateSpace::StateType> ()->values;
}

} // namespace

double
ompl_solve (const OmplProblem *problem, double limit, GArray *path)
{
  const guint count = problem->n_joints;
  const auto space = std::make_shared<ompl::base::RealVectorStateSpace> (count);
  ompl::base::RealVectorBounds bounds (count);

  ompl::msg::noOutputHandler ();
  bounds.low.assign (problem->lower, problem->lower + count);
  bounds.high.assign (problem->upper, problem->upper + count);
  space->setBounds (bounds);
  space->setLongestValidSegmentFraction (problem->resolution);

  ompl::geometric::SimpleSetup setup (space);
  ompl::base::ScopedState<> start (space);
  ompl::base::ScopedState<> goal (space);

  start = std::vector<double> (problem->start, problem->start + count);
  goal = std::vector<double> (problem->goal, problem->goal + count);
  setup.setStartAndGoalStates (start, goal);
  setup.setStateValidityChecker ([problem] (const ompl::base::State *state) {
    return problem->is_free (get_values (state), problem->data) != FALSE;
  });
  setup.setPlanner (std::make_shared<ompl::geometric::RRTConnect> (setup.getSpaceInformation ()));
  setup.setup ();

  if (setup.solve (limit) != ompl::base::PlannerStatus::EXACT_SOLUTION)
    return INFINITY;

  setup.simplifySolution ();
  for (const ompl::base::State *state : setup.getSolutionPath ().getStates ())
    g_array_append_vals (path, get_values (state), count);

  return setup.getLastPlanComputationTime ();
}
