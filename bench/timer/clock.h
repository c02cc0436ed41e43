#pragma once

/* The core's frequency in GHz over the next few microseconds. */
double core_frequency(void);

/* How core_frequency() finds it. */
const char *core_frequency_source(void);

/*
 * Times independent additions, enough to fill the core. They slow down while another hardware
 * thread shares it, which a chain of additions hardly does.
 */
double cycles_for_wide_work(double ghz);
