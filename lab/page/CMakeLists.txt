# The bridge is plain C++, so it is also built natively, where it is tested and checked like the rest.
add_library(lab_bridge STATIC bridge/bridge.cpp bridge/frame.cpp bridge/overlay.cpp bridge/stage.cpp bridge/state.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(lab_bridge PUBLIC lab_plot nlohmann_json::nlohmann_json)
target_compile_definitions(lab_bridge PRIVATE DESCENT_VERSION="${PROJECT_VERSION}")

if(DESCENT_FUZZ)
  return()
endif()
find_program(EMXX em++)
find_program(NODE node)
if(NOT EMXX OR NOT NODE OR NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/node_modules/esbuild")
  message(NOTICE "The page, descent-lab.html, is left out: it needs Emscripten and its npm packages. To get it, run\n"
                 "  sudo apt-get install emscripten npm && npm ci --prefix lab/page\nand configure again.")
  return()
endif()

include(wasm.cmake)

set(page "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/descent-lab.html")
file(GLOB page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT "${page}"
  COMMAND "${NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/bundle.js" "${engine_wasm}" "${page}"
  DEPENDS "${engine_wasm}" ${page_sources} bundle.js notices.txt package-lock.json
  COMMENT "Bundling descent-lab.html"
  VERBATIM)
add_custom_target(lab_page ALL DEPENDS "${page}")
install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_DATADIR}/descent")
