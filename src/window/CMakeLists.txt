lacquer_find(glfw REQUIRED)
lacquer_add_layer(window USES base gpu)
target_link_libraries(lacquer_window PUBLIC glfw)
add_library(lacquer::window ALIAS lacquer_window)

# The tests get a display of their own. Without one they are skipped.
find_program(XVFB_RUN_PROGRAM xvfb-run)
if(TARGET window_gpu_tests AND XVFB_RUN_PROGRAM)
  add_test(NAME window_gpu_tests_on_xvfb COMMAND ${XVFB_RUN_PROGRAM} --auto-servernum
           ${CMAKE_COMMAND} -E env --unset=WAYLAND_DISPLAY LACQUER_TEST_DISPLAY=1 $<TARGET_FILE:window_gpu_tests>)
  set_tests_properties(window_gpu_tests_on_xvfb PROPERTIES LABELS gpu TIMEOUT 120)
endif()
