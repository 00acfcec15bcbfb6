# cmake -DROOT=folder -DOUTPUT=file.cpp -P EmbedFiles.cmake: defines embedded_files() over every file in the folder.
file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${ROOT}/${name} bytes HEX)
  file(SIZE ${ROOT}/${name} size)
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
