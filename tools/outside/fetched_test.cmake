# Builds and runs examples/embed in a project that fetches a snapshot of this working tree from a git URL.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

# A hook's variables would point every command below at the user's own repository.
foreach(name GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY)
  unset(ENV{${name}})
endforeach()
execute_process(COMMAND git ls-files --error-unmatch CMakeLists.txt WORKING_DIRECTORY ${SOURCE}
  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(NOT status EQUAL 0)
  message("Skipped: this is not a git checkout, or git is not installed.")
  return()
endif()

# A repository of its own takes the files as they are now, committed or not.
run(COMMAND git init --quiet --bare --initial-branch=snapshot lacquer.git)
set(git git -C ${SOURCE} --git-dir=${WORK}/lacquer.git --work-tree=.
  -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false)
run(COMMAND ${git} add CMakeLists.txt cmake compat examples include shaders src)
run(COMMAND ${git} commit --quiet --no-verify --message=Snapshot)

list(APPEND configure -S ${CMAKE_CURRENT_LIST_DIR}/fetched -DURL=file://${WORK}/lacquer.git
  -DFETCHCONTENT_BASE_DIR=${WORK}/fetched)
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache")
  # ccache knows a file by its path from the build folder. The first run fetches, so that the second can have its
  # build folder where the main one is, and take all of that one's objects.
  set(clone ${WORK}/fetched/lacquer-src)
  run(COMMAND ${configure} -B fetching)
  set(host ${clone}/build)
  run(COMMAND ${configure} -B ${host} -DFETCHCONTENT_FULLY_DISCONNECTED=ON)
  set(ENV{CCACHE_BASEDIR} ${WORK})
else()
  set(host ${WORK}/host)
  run(COMMAND ${configure} -B ${host} -DCMAKE_BUILD_TYPE=None)
endif()
run(COMMAND ${CMAKE_COMMAND} --build ${host})
run_embed(${host}/embed/embed)

file(GLOB_RECURSE built ${WORK}/fetched/lacquer-build/*.a ${WORK}/fetched/lacquer-build/*.so)
list(TRANSFORM built REPLACE ".*/liblacquer_(.*)\\..*" "\\1")
if(NOT built STREQUAL "base;effects;gpu;graph;layers;shader")
  message(FATAL_ERROR "Only the core should have been built, not ${built}")
endif()
run(COMMAND ${CMAKE_COMMAND} --install ${host} --prefix installed)
if(EXISTS ${WORK}/installed OR EXISTS ${host}/compile_commands.json OR EXISTS ${host}/CPackConfig.cmake)
  message(FATAL_ERROR "Lacquer added to the host's install, or wrote files that the host did not ask for")
endif()
file(REMOVE_RECURSE ${WORK})
