// Single-precision functions on vectors of LANES values, in the vector extensions of GCC and Clang.
//
// Only IEEE-exact operations are used, and none is fused, so every instruction set gives the same bits.
// The including file defines LANES and TARGET, and then the two operations declared below.
#include <stdint.h>

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF // GCC ignores this, and takes it from -std=c11
#endif

#define INLINE static inline __attribute__((always_inline)) TARGET

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));

INLINE floats square_root(floats x);
INLINE void multiply_wide(words x, uint32_t by, words *high, words *low);

INLINE floats to_floats(ints x) { return __builtin_convertvector(x, floats); }

// The natural logarithm of x / 2^31, for x from 1 to 2^31.
INLINE floats log_of_fraction(floats x) {
	const int32_t sqrt_half = 0x3f3504f3;
	ints offset = (ints)x - sqrt_half;
	floats mantissa = (floats)((offset & 0x7fffff) + sqrt_half);
	floats s = (mantissa - 1.0f) / (mantissa + 1.0f), q = s * s;
	floats twice_atanh = s * (2.0f + q * (2.0f / 3 + q * (2.0f / 5 + q * (2.0f / 7 + q * (2.0f / 9)))));
	return to_floats((offset >> 23) - 31) * 0.69314718056f + twice_atanh;
}

// Taylor series, for |x| <= pi / 4.
INLINE floats sine(floats x) {
	floats q = x * x;
	return x + x * q * (-1.0f / 6 + q * (1.0f / 120 + q * (-1.0f / 5040 + q * (1.0f / 362880))));
}

INLINE floats cosine(floats x) {
	floats q = x * x;
	return 1.0f + q * (-0.5f + q * (1.0f / 24 + q * (-1.0f / 720 + q * (1.0f / 40320))));
}

// Splits e^x into power * (1 + rest). It underflows to 0, and the caller keeps x below 88.
INLINE floats split_exp(floats x, floats *power) {
	const float rounder = 12582912.0f + 127; // leaves a biased exponent in the low bits
	floats shifted = x * 1.44269504089f + rounder, n = shifted - rounder;
	floats r = x - n * 0.693359375f + n * 2.12194440e-4f; // ln 2 in two parts, the first exact
	*power = (floats)(((words)shifted << 23) & (words)(x > -87.0f));
	floats q = r * r;
	return r + q * ((0.5f + r * (1.0f / 6)) + q * ((1.0f / 24 + r * (1.0f / 120)) + q * (1.0f / 720 + r * (1.0f / 5040))));
}

INLINE floats exponential(floats x) {
	floats power, rest = split_exp(x, &power);
	return power * rest + power;
}

INLINE floats exponential_minus_one(floats x) {
	floats power, rest = split_exp(x, &power);
	return power * rest + (power - 1.0f);
}
