#pragma once

// The methods of the query scenarios that need no other library.

#include <vector>

#include "graze/bench/query_method.hpp"
#include "graze/broadphase.hpp"

namespace graze::bench {

std::vector<QueryEntry> library_query_methods();
QueryEntry library_walkers(Method method);
QueryEntry library_walkers_at_once();
QueryEntry library_awkward(Method method);

QueryEntry grid_rays();
QueryEntry grid_shape_casts();
QueryEntry grid_circles();
QueryEntry linked_grid();
QueryEntry tile_mover();

}  // namespace graze::bench
