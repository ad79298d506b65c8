// The kernel for x86-64 processors with AVX2 and FMA.
#include "kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define TARGET __attribute__((target("avx2,fma")))
#include "simulate.h"

INLINE floats square_root(floats x) { return _mm256_sqrt_ps(x); }

INLINE floats maximum(floats x, floats y) { return _mm256_max_ps(x, y); }

INLINE floats fused(floats x, floats y, floats z) { return _mm256_fmadd_ps(x, y, z); }

INLINE void multiply_wide(words x, uint32_t by, words *high, words *low) {
	__m256i factor = _mm256_set1_epi32(by);
	__m256i even = _mm256_mul_epu32((__m256i)x, factor);
	__m256i odd = _mm256_mul_epu32(_mm256_srli_epi64((__m256i)x, 32), factor);
	*high = (words)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
	*low = (words)_mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA);
}

const option_kernel *option_avx2(void) { return &kernel; }
#else
const option_kernel *option_avx2(void) { return 0; }
#endif
