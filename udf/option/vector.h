// Single-precision functions on vectors of LANES values, in the vector extensions of GCC and Clang.
//
// Only IEEE-exact operations are used, and the compiler fuses none, so every instruction set gives the same bits.
// The including file defines LANES and TARGET, and then the operations declared below.
#include <stdint.h>

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF // GCC ignores this, and takes it from -std=c11
#endif

#define INLINE static inline __attribute__((always_inline)) TARGET

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));

INLINE floats square_root(floats x);
INLINE floats maximum(floats x, floats y);
INLINE floats fused(floats x, floats y, floats z); // x * y + z, rounded once
INLINE void multiply_wide(words x, uint32_t by, words *high, words *low);

INLINE floats to_floats(ints x) { return __builtin_convertvector(x, floats); }

INLINE floats all(float x) { return x - (floats){0}; }

// Horner's rule, from the constant term up. The polynomials below are minimax fits, each within 4e-8 of its function's
// size, which is less than one rounding.
#define POLYNOMIAL(x, ...) horner(x, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

INLINE floats horner(floats x, const float *terms, int count) {
	floats sum = all(terms[count - 1]);
#pragma GCC unroll 8
	for (int i = count - 2; i >= 0; i--) sum = fused(sum, x, all(terms[i]));
	return sum;
}

// Splits x / 2^31, for x from 1 to 2^31, into 2^exponent * (1 - ratio) / (1 + ratio), and returns the ratio.
INLINE floats split_log(floats x, floats *exponent) {
	const int32_t sqrt_half = 0x3f3504f3;
	ints offset = (ints)x - (sqrt_half + (31 << 23));
	floats mantissa = (floats)((offset & 0x7fffff) + sqrt_half), ratio = (1.0f - mantissa) / (1.0f + mantissa);
	*exponent = to_floats(offset >> 23);
	return ratio;
}

// -2 ln(x / 2^31), from the parts of x.
INLINE floats minus_twice_log(floats exponent, floats ratio) {
	floats four_atanh = ratio * POLYNOMIAL(ratio * ratio, 4, 1.33333553f, 0.799550742f, 0.597437144f);
	return fused(exponent, all(-1.38629436112f), four_atanh);
}

// For |x| <= pi / 4.
INLINE floats sine(floats x) { return x * POLYNOMIAL(x * x, 1, -0.166666549f, 0.00833217814f, -0.000195172979f); }

INLINE floats cosine(floats x) { return POLYNOMIAL(x * x, 1, -0.499998948f, 0.0416562945f, -0.00135978221f); }

// Exponents are to base 2, where the whole part splits off exactly. Callers fold this into their constants.
static const double LOG2_E = 1.4426950408889634;

// Splits 2^x into power * 2^fraction, and returns the fraction. It underflows to 0, and the caller keeps x below 127.
INLINE floats split_power(floats x, floats *power) {
	const float rounder = 12582912.0f + 127; // leaves a biased exponent in the low bits
	x = maximum(x, all(-127));
	floats shifted = x + rounder;
	*power = (floats)((words)shifted << 23);
	return x - (shifted - rounder);
}

// power * 2^fraction - less.
INLINE floats join_power(floats power, floats fraction, float less) {
	floats rest = fraction * POLYNOMIAL(fraction, 0.693147188f, 0.240226498f, 0.0555035743f, 0.00961823751f, 0.00133907355f, 0.000154035082f);
	return fused(power, rest, power - less);
}

INLINE floats two_to(floats x) {
	floats power, fraction = split_power(x, &power);
	return join_power(power, fraction, 0);
}

INLINE floats two_to_minus_one(floats x) {
	floats power, fraction = split_power(x, &power);
	return join_power(power, fraction, 1);
}
