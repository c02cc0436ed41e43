/* Brackets the call whose instructions are wanted. traces.py reads what comes out. */
#pragma once

/* Call this before any code that the CPU may lack the instructions for. */
void trace_prepare(void);

void trace_start(void);
void trace_stop(void);
