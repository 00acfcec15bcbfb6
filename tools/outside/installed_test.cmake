# Makes the archive, unpacks it somewhere else, and uses the command line and every component from there.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

run(COMMAND ${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${WORK}/packed)
file(GLOB archive ${WORK}/packed/*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${WORK}/unpacked)
file(GLOB unpacked ${WORK}/unpacked/*)
set(prefix "${WORK}/moved here")
file(RENAME ${unpacked} ${prefix})

file(GLOB package_files ${prefix}/lib/cmake/lacquer/*)
foreach(file IN LISTS package_files)
  file(STRINGS ${file} absolute REGEX "^[^#]*[\":; ]/[A-Za-z]")
  if(absolute)
    message(FATAL_ERROR "${file} has an absolute path: ${absolute}")
  endif()
endforeach()

# A project in C++, and one in C.
list(APPEND configure -Dlacquer_ROOT=${prefix})
run(COMMAND ${configure} -S ${CMAKE_CURRENT_LIST_DIR}/installed -B host -DVERSION=${VERSION})
run(COMMAND ${CMAKE_COMMAND} --build host)
run_embed(host/embed/embed)
run(COMMAND ${configure} -S ${CMAKE_CURRENT_LIST_DIR}/in_c -B c_host)
run(COMMAND ${CMAKE_COMMAND} --build c_host)
run(PRINTS "${EMBED_OUTPUT}" COMMAND env -i c_host/c/c_example)

# The command line, with no variable set.
set(lacquer env -i ${prefix}/bin/lacquer)
set(share ${prefix}/share/lacquer)
run(PRINTS ${VERSION} COMMAND ${lacquer} --version)
file(WRITE ${WORK}/text.ui.json [[{"version": 1, "size": [48, 24], "root": {"text": "Hi"}}]])
run(COMMAND ${lacquer} render text.ui.json -o text.png)
run(COMMAND ${lacquer} apply text.png -o noir.png --look ${share}/examples/looks/noir.look.toml)
# It reads its own fonts, and not those that the build found.
file(REMOVE ${share}/fonts/Ubuntu-R.ttf)
run(FAILS PRINTS "moved here/share/lacquer/fonts/Ubuntu-R.ttf" COMMAND ${lacquer} render text.ui.json -o text.png)
file(REMOVE_RECURSE ${WORK})
