#pragma once

// All of graze: exact, vectorised 2D collision in batches.

#include "graze/batch.hpp"
#include "graze/broadphase.hpp"
#include "graze/error.hpp"
#include "graze/isa.hpp"
#include "graze/motion.hpp"
#include "graze/pair_list.hpp"
#include "graze/parallel_for.hpp"
#include "graze/query.hpp"
#include "graze/shapes.hpp"
#include "graze/snapshot.hpp"
#include "graze/views.hpp"
#include "graze/world.hpp"
