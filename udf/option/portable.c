// The kernel for any processor. The compiler turns its four lanes into SSE2 or NEON.
#define LANES 4
#define TARGET
#include "simulate.h"

INLINE floats square_root(floats x) {
	for (int lane = 0; lane < LANES; lane++) x[lane] = __builtin_sqrtf(x[lane]);
	return x;
}

INLINE void multiply_wide(words x, uint32_t by, words *high, words *low) {
	for (int lane = 0; lane < LANES; lane++) (*high)[lane] = (uint64_t)x[lane] * by >> 32;
	*low = x * by;
}

const option_kernel *option_portable(void) { return &kernel; }
