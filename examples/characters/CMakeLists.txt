graze_add_example(platformer characters graze::graze)
