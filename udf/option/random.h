// Normal draws that depend only on the seed, the path and the step.
#include "kernel.h"
#include "vector.h"

enum { TILE_VECTORS = TILE_PATHS / LANES };

// One value for each path of a tile. Loops over it are kept short, so that the processor overlaps many of their turns.
typedef union {
	floats vectors[TILE_VECTORS];
	words bits[TILE_VECTORS];
	float paths[TILE_PATHS];
} tile;

enum { STATE_WORDS = 4 };

// A generator for each path of a tile.
typedef struct {
	tile state[STATE_WORDS];
} streams;

INLINE void philox_round(words c[STATE_WORDS], uint32_t key0, uint32_t key1) {
	words high0, low0, high1, low1;
	multiply_wide(c[0], 0xD2511F53, &high0, &low0);
	multiply_wide(c[2], 0xCD9E8D57, &high1, &low1);
	c[0] = high1 ^ (c[1] ^ key0);
	c[1] = low1;
	c[2] = high0 ^ (c[3] ^ key1);
	c[3] = low0;
}

// A path's first state is Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) of its number, under the seed as the key.
// So streams start at unrelated places on a cycle of 2^128, and any path can be drawn without those before it.
INLINE void open_streams(uint64_t seed, uint64_t first, streams *s) {
	words path, zero = {0};
	for (int lane = 0; lane < LANES; lane++) path[lane] = (uint32_t)first + lane;
	// Two vectors at a time hide the latency of the multiplications.
	for (int v = 0; v < TILE_VECTORS; v += 2, path += 2 * LANES) {
		words a[STATE_WORDS] = {path, zero + (uint32_t)(first >> 32), zero, zero};
		words b[STATE_WORDS] = {path + LANES, a[1], zero, zero};
#pragma GCC unroll 10
		for (uint32_t round = 0; round < 10; round++) {
			uint32_t key0 = (uint32_t)seed + round * 0x9E3779B9, key1 = (uint32_t)(seed >> 32) + round * 0xBB67AE85;
			philox_round(a, key0, key1);
			philox_round(b, key0, key1);
		}
#pragma GCC unroll 4
		for (int i = 0; i < STATE_WORDS; i++) {
			s->state[i].bits[v] = a[i];
			s->state[i].bits[v + 1] = b[i];
		}
	}
}

INLINE words rotate(words x, int by) { return x << by | x >> (32 - by); }

// xoshiro128++ (Blackman and Vigna, 2021), which takes a quarter of Philox's instructions for a word.
INLINE words next_bits(streams *s, int v) {
	words a = s->state[0].bits[v], b = s->state[1].bits[v], c = s->state[2].bits[v], d = s->state[3].bits[v];
	s->state[0].bits[v] = a ^ (b ^ d);
	s->state[1].bits[v] = b ^ (a ^ c);
	s->state[2].bits[v] = b << 9 ^ (a ^ c);
	s->state[3].bits[v] = rotate(b ^ d, 11);
	return rotate(a + d, 7) + a;
}

// The next two steps, by Box and Muller's transform. The radius reaches 6.55. The angle covers a quarter of the
// circle, and its two low bits reflect it into the other three.
INLINE void draw_normals(streams *s, tile out[DRAWS]) {
	tile *x = &out[0], *y = &out[1];
	for (int v = 0; v < TILE_VECTORS; v++) {
		x->vectors[v] = to_floats((ints)(next_bits(s, v) >> 1 | 1));
		y->bits[v] = next_bits(s, v);
	}
	tile exponents, cosines, sines;
	// The angle's polynomials run while the logarithm waits for its division.
	for (int v = 0; v < TILE_VECTORS; v++) {
		x->vectors[v] = split_log(x->vectors[v], &exponents.vectors[v]);
		floats angle = to_floats((ints)y->bits[v]) * (0.78539816340f / 2147483648.0f);
		cosines.vectors[v] = cosine(angle);
		sines.vectors[v] = sine(angle);
	}
	for (int v = 0; v < TILE_VECTORS; v++) x->vectors[v] = minus_twice_log(exponents.vectors[v], x->vectors[v]);
	for (int v = 0; v < TILE_VECTORS; v++) {
		words bits = y->bits[v];
		floats radius = square_root(x->vectors[v]);
		words along = (words)(radius * cosines.vectors[v]) ^ bits << 31, across = (words)(radius * sines.vectors[v]);
		words swap = (along ^ across) & (words)((ints)(bits << 30) >> 31);
		x->bits[v] = along ^ swap;
		y->bits[v] = across ^ swap;
	}
}
