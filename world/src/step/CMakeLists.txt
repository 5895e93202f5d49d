target_sources(graze PRIVATE
  candidates.cpp
  finalizer.cpp
  hit_log.cpp
  impacts.cpp
  links.cpp
  moving_bodies.cpp
  pair_caster.cpp
  sensor_sweeps.cpp
  stepper.cpp
  wall_contacts.cpp)
