// How launchers learn that the judge is gone: a pipe that only the judge holds open.
#pragma once

namespace descent::judge {

// The end to poll. From the first call on, Ctrl-C and its like close the pipe and wait for every launcher
// to clear up before they end the judge.
int lifeline();

// Never returns during that wait, so that no other thread reports a launcher's going as a fault.
void stop_if_interrupted();

}  // namespace descent::judge
