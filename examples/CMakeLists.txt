add_subdirectory(backend)
lacquer_configure(backend)
add_test(NAME backend_example COMMAND backend)
# Halfway along a gradient from black to (255, 128, 0).
set_tests_properties(backend_example PROPERTIES LABELS gpu PASS_REGULAR_EXPRESSION "grey becomes 128 64 0")

add_subdirectory(embed)
lacquer_configure(embed)

# Grey of 128 times sepia's tone (1.2, 1, 0.8), and at the corner times 1 - 0.8 * smoothstep(0.4, 1.1, 63 / 64) = 0.259.
set(embed_output "centre 15[34] 128 10[23], corner (39|40) 3[34] 2[67]")
add_test(NAME embed_example COMMAND embed)
set_tests_properties(embed_example PROPERTIES LABELS gpu PASS_REGULAR_EXPRESSION ${embed_output})
set(embed_output ${embed_output} PARENT_SCOPE) # For tools/outside.
if(LACQUER_SOFTWARE_DRIVER) # The host opens the device here, so it needs a driver that the loader can find.
  set_tests_properties(embed_example PROPERTIES ENVIRONMENT VK_ADD_DRIVER_FILES=${LACQUER_SOFTWARE_DRIVER})
endif()

if(TARGET lacquer::c)
  add_subdirectory(c)
  lacquer_configure_c(c_example)
  add_test(NAME c_example COMMAND c_example) # It draws the same picture.
  set_tests_properties(c_example PROPERTIES LABELS gpu PASS_REGULAR_EXPRESSION ${embed_output})
endif()

if(TARGET lacquer::imgui)
  add_subdirectory(imgui)
  lacquer_configure(imgui_example)
endif()
