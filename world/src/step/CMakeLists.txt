target_sources(graze PRIVATE
  candidates.cpp
  finisher.cpp
  impacts.cpp
  meetings.cpp
  moving_bodies.cpp
  passes.cpp
  stepper.cpp
  wall_contacts.cpp)
