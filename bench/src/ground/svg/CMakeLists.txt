target_sources(graze_bench PRIVATE scene_animation.cpp scene_picture.cpp scene_view.cpp svg.cpp)
