// The kernel for x86-64 processors with AVX-512 F and DQ.
#include "kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq")))
#include "simulate.h"

INLINE floats square_root(floats x) { return _mm512_sqrt_ps(x); }

INLINE floats maximum(floats x, floats y) { return _mm512_max_ps(x, y); }

INLINE floats fused(floats x, floats y, floats z) { return _mm512_fmadd_ps(x, y, z); }

INLINE void multiply_wide(words x, uint32_t by, words *high, words *low) {
	__m512i factor = _mm512_set1_epi32(by);
	__m512i even = _mm512_mul_epu32((__m512i)x, factor);
	__m512i odd = _mm512_mul_epu32(_mm512_srli_epi64((__m512i)x, 32), factor);
	*high = (words)_mm512_mask_blend_epi32(0xAAAA, _mm512_srli_epi64(even, 32), odd);
	*low = (words)_mm512_mask_blend_epi32(0xAAAA, even, _mm512_slli_epi64(odd, 32));
}

const option_kernel *option_avx512(void) { return &kernel; }
#else
const option_kernel *option_avx512(void) { return 0; }
#endif
