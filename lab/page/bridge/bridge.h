// All that the page's script can ask of the engine. src/engine.ts lists the requests with their types.
#pragma once

#include <cstddef>

extern "C" {

// Room for the next request's text: its name, a newline, then its argument. Null if memory is short.
char* descent_request(std::size_t bytes);

// Carries the request out. If it returns false nothing has changed, and the reply is a Problem.
bool descent_call();

// Good until the next call.
const char* descent_reply();
std::size_t descent_reply_bytes();
}
