/* Gives each body of a plan a mass that simulators can take. */
#pragma once

#include "formats/export/plan.h"

void mt_plan_weigh (MtPlan *plan);
