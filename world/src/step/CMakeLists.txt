target_sources(graze PRIVATE
  candidates.cpp
  finisher.cpp
  first_touch.cpp
  impacts.cpp
  links.cpp
  meetings.cpp
  moving_bodies.cpp
  passes.cpp
  stepper.cpp
  wall_contacts.cpp)
