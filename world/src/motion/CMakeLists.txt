target_sources(graze PRIVATE
  bounce.cpp
  course_grid.cpp
  courses.cpp
  encounter.cpp
  first_courses.cpp
  impulses.cpp
  island.cpp
  islands.cpp
  lone_bounce.cpp
  moving_shape.cpp
  packed_grid.cpp
  separator.cpp
  solid_planes.cpp
  solids.cpp
  stepper.cpp
  surroundings.cpp
  traveller.cpp)
