// The kernel for any processor. The compiler turns its four lanes into SSE2 or NEON.
#define LANES 4
#define TARGET
#include "simulate.h"

INLINE floats square_root(floats x) {
	for (int lane = 0; lane < LANES; lane++) x[lane] = __builtin_sqrtf(x[lane]);
	return x;
}

INLINE floats maximum(floats x, floats y) {
	ints greater = x > y;
	return (floats)(((ints)x & greater) | ((ints)y & ~greater));
}

static floats fused_by_lane(floats x, floats y, floats z) {
	for (int lane = 0; lane < LANES; lane++) x[lane] = __builtin_fmaf(x[lane], y[lane], z[lane]);
	return x;
}

#ifdef __x86_64__
#include <emmintrin.h>

INLINE __m128d fused_pair(floats x, floats y, floats z) { return _mm_cvtps_pd(x) * _mm_cvtps_pd(y) + _mm_cvtps_pd(z); }

// SSE2 cannot fuse, and fmaf() is very slow without the instruction. In double precision the product is exact, and
// rounding the sum twice goes wrong only halfway between two floats, or among the subnormal ones.
INLINE floats fused(floats x, floats y, floats z) {
	__m128d low = fused_pair(x, y, z), high = fused_pair(_mm_movehl_ps(x, x), _mm_movehl_ps(y, y), _mm_movehl_ps(z, z));
	floats rounded = _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
	words dropped = (words)_mm_shuffle_ps((floats)low, (floats)high, _MM_SHUFFLE(2, 0, 2, 0)) << 3;
	ints doubtful = (dropped == 0x80000000) | (((ints)rounded & INT32_MAX) <= 0x800000);
	return __builtin_expect(_mm_movemask_ps((floats)doubtful), 0) ? fused_by_lane(x, y, z) : rounded;
}
#else
INLINE floats fused(floats x, floats y, floats z) { return fused_by_lane(x, y, z); }
#endif

INLINE void multiply_wide(words x, uint32_t by, words *high, words *low) {
	for (int lane = 0; lane < LANES; lane++) (*high)[lane] = (uint64_t)x[lane] * by >> 32;
	*low = x * by;
}

const option_kernel *option_portable(void) { return &kernel; }
