# The engine's sources and flags, for the native build and for the page's.
# It does no I/O and starts no threads. It needs fmt, nlohmann/json, PEGTL, fast_float and support/text.cpp.
set(LAB_ENGINE_SOURCES
    formula/formula.cpp formula/graph.cpp formula/interval.cpp formula/lookalikes.cpp formula/parse.cpp
    formula/source.cpp formula/spell_out.cpp formula/tape.cpp formula/tokens.cpp formula/upgrade.cpp
    formula/variables.cpp formula/wide.cpp formula/words.cpp
    optimize/lessons.cpp optimize/optimizers.cpp optimize/run.cpp optimize/session.cpp optimize/settings.cpp
    optimize/setup.cpp optimize/surfaces.cpp optimize/labels.cpp optimize/option_text.cpp optimize/options.cpp
    optimize/options_for.cpp optimize/rate.cpp optimize/rules.cpp
    diagnose/basin.cpp diagnose/bottom.cpp diagnose/bound.cpp diagnose/diagnose.cpp diagnose/explain_escape.cpp
    diagnose/explain_overshoot.cpp diagnose/explain_rest.cpp diagnose/fault.cpp diagnose/findings.cpp
    diagnose/landscape.cpp diagnose/measures.cpp diagnose/proof.cpp diagnose/search.cpp diagnose/survey.cpp
    diagnose/track.cpp diagnose/verdict.cpp diagnose/wording.cpp
    remedy/candidates.cpp remedy/changes.cpp remedy/decimal.cpp remedy/remedy.cpp remedy/trials.cpp
    map/basin_cache.cpp map/batch.cpp map/map.cpp map/valleys.cpp
    race/best_rate.cpp race/ranking.cpp
    record/command.cpp record/json.cpp record/paths.cpp record/read.cpp record/write.cpp)
list(TRANSFORM LAB_ENGINE_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/")

# Without fused multiply-adds, every processor and WebAssembly round a polynomial alike. The other flags
# change no result and let loops become vector code; Clang need not remark on those that call sin or exp.
set(LAB_ENGINE_FLAGS -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd
                     -Wno-pass-failed)
