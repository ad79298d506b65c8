// Normal draws that depend only on the seed, the path and the step.
#include "kernel.h"
#include "vector.h"

enum { TILE_VECTORS = TILE_PATHS / LANES };

// One value for each path of a tile.
typedef union {
	floats vectors[TILE_VECTORS];
	words bits[TILE_VECTORS];
	float paths[TILE_PATHS];
} tile;

INLINE void philox_round(words c[DRAWS], uint32_t key0, uint32_t key1) {
	words high0, low0, high1, low1;
	multiply_wide(c[0], 0xD2511F53, &high0, &low0);
	multiply_wide(c[2], 0xCD9E8D57, &high1, &low1);
	c[0] = high1 ^ (c[1] ^ key0);
	c[1] = low1;
	c[2] = high0 ^ (c[3] ^ key1);
	c[3] = low0;
}

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) of the counter (path, group, 0), under the seed as its key.
INLINE void draw_bits(uint64_t seed, uint64_t first, uint32_t group, tile out[DRAWS]) {
	words path, zero = {0};
	for (int lane = 0; lane < LANES; lane++) path[lane] = (uint32_t)first + lane;
	// Two vectors at a time hide the latency of the multiplications.
	for (int v = 0; v < TILE_VECTORS; v += 2, path += 2 * LANES) {
		words a[DRAWS] = {path, zero + (uint32_t)(first >> 32), zero + group, zero};
		words b[DRAWS] = {path + LANES, a[1], a[2], a[3]};
#pragma GCC unroll 10
		for (uint32_t round = 0; round < 10; round++) {
			uint32_t key0 = (uint32_t)seed + round * 0x9E3779B9, key1 = (uint32_t)(seed >> 32) + round * 0xBB67AE85;
			philox_round(a, key0, key1);
			philox_round(b, key0, key1);
		}
#pragma GCC unroll 4
		for (int i = 0; i < DRAWS; i++) {
			out[i].bits[v] = a[i];
			out[i].bits[v + 1] = b[i];
		}
	}
}

// Box and Muller's transform, in place. The radius reaches 6.55. The angle covers a quarter of the circle, and its
// two low bits reflect it into the other three.
INLINE void bits_to_normals(tile *x, tile *y) {
	for (int v = 0; v < TILE_VECTORS; v++) {
		x->vectors[v] = square_root(-2.0f * log_of_fraction(to_floats((ints)(x->bits[v] >> 1 | 1))));
	}
	for (int v = 0; v < TILE_VECTORS; v++) {
		words bits = y->bits[v];
		floats radius = x->vectors[v], angle = to_floats((ints)bits) * (0.78539816340f / 2147483648.0f);
		words along = (words)(radius * cosine(angle)) ^ bits << 31, across = (words)(radius * sine(angle));
		words swap = (along ^ across) & (words)((ints)(bits << 30) >> 31);
		x->bits[v] = along ^ swap;
		y->bits[v] = across ^ swap;
	}
}

// Fills at least the first `needed` of a group's steps.
INLINE void draw_normals(uint64_t seed, uint64_t first, uint32_t group, int needed, tile out[DRAWS]) {
	draw_bits(seed, first, group, out);
	for (int i = 0; i < needed; i += 2) bits_to_normals(&out[i], &out[i + 1]);
}
