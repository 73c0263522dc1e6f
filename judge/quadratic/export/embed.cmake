# cmake -DOUTPUT=FILE -DNAMES=... -DPATHS=... -P embed.cmake: writes embedded_files() from text files.
set(entries "")
foreach(name path IN ZIP_LISTS NAMES PATHS)
  file(READ "${path}" content)
  string(APPEND entries "{\"${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"judge/quadratic/export/export.h\"
descent::judge::PackageFiles descent::judge::embedded_files() { return {\n${entries}}; }\n")
