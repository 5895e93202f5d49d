if(TARGET graze_io)
  graze_add_example(shooter whole-game graze::io)
endif()
