# The engine's sources and flags, for the native build and for the page's.
# It does no I/O and starts no threads. It needs fmt, nlohmann/json, PEGTL, fast_float and support/text.cpp.
set(LAB_ENGINE_SOURCES
    formula/formula.cpp formula/graph.cpp formula/parse.cpp formula/tape.cpp
    optimize/lessons.cpp optimize/session.cpp optimize/settings.cpp optimize/step.cpp optimize/surfaces.cpp
    diagnose/diagnose.cpp diagnose/explain_escape.cpp diagnose/explain_overshoot.cpp diagnose/explain_rest.cpp
    diagnose/floor.cpp diagnose/search.cpp diagnose/survey.cpp diagnose/terrain.cpp diagnose/verdict.cpp
    diagnose/wording.cpp
    map/atlas.cpp map/batch.cpp map/map.cpp map/valleys.cpp
    record/command.cpp record/document.cpp record/read.cpp record/write.cpp)
list(TRANSFORM LAB_ENGINE_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/")

# Without fused multiply-adds, every processor and WebAssembly round a polynomial alike. The other flags
# change no result and let loops become vector code; Clang need not remark on those that call sin or exp.
set(LAB_ENGINE_FLAGS -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd
                     -Wno-pass-failed)
