// nlohmann/json reads each number with strtod, which in WebAssembly computes with emulated 128-bit floats and
// is most of the time that a long run file takes to open. wasm.cmake has the linker send those calls here.
#include <fast_float/fast_float.h>

#include <cstring>

extern "C" double read_json_number(const char* text, char** end) asm("__wrap_strtod");

// `text` is one whole JSON number. As with strtod, one beyond the range of a double becomes infinite or zero.
double read_json_number(const char* text, char** end) {
    double value = 0;
    const char* stop = fast_float::from_chars(text, text + std::strlen(text), value).ptr;
    if (end != nullptr) *end = const_cast<char*>(stop);
    return value;
}
