# cmake -DROOT=folder -DEXTRA=file -DOUTPUT=file.cpp -P EmbedFiles.cmake: defines embedded_files() over every file in
# the folder, and one more as if it were there too.
file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*)
cmake_path(GET EXTRA FILENAME extra_name)
list(APPEND names ${extra_name})
list(SORT names)
set(rows "")
foreach(name IN LISTS names)
  set(path ${ROOT}/${name})
  if(name STREQUAL extra_name)
    set(path ${EXTRA})
  endif()
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"

std::span<const lacquer::EmbeddedFile> lacquer::embedded_files() {
  static constexpr EmbeddedFile files[] = {
${rows}  };
  return files;
}
")
