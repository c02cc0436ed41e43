/* qemu logs all that it runs, with the name of each function, so these are only landmarks. */
#include "trace.h"

void trace_prepare(void)
{
}

void trace_start(void)
{
}

void trace_stop(void)
{
}
