// The body of every kernel: it walks a tile of paths, and sums their payoffs.
#include <string.h>

#include "random.h"

// The state of a tile's paths.
typedef struct {
	tile position;  // the sum of the draws so far
	tile area;      // the sum of the positions at the fixings
	tile deviation; // underlying / forward - 1, which keeps its precision however small the volatility
} walk;

// Takes `count` steps that are fixings, after `done` others. The first has the share `weight` of the forward, and the
// share that follows the last is returned. With a constant count, the steps overlap and the walk is stored once.
INLINE double take_fixings(const option_model *m, walk *w, const tile *draws, int count, int done, double weight) {
	// The covariance of position and area is step * (steps + 1/2 - step / 2), or step if there is one fixing.
	double scale = LOG2_E * m->step_volatility, pull = m->tilt * m->factor_scale;
	double linear = scale * (pull * (m->averages ? m->steps + 0.5 : 1) - m->step_volatility / 2);
	double quadratic = scale * pull * (m->averages ? -0.5 : 0);
	floats volatility = all(scale), drift[DRAWS], share[DRAWS];
	for (int i = 0; i < count; i++, weight *= m->weight_growth) {
		double step = done + i + 1;
		drift[i] = all(step * (linear + step * quadratic));
		share[i] = all(weight);
	}
	tile power[DRAWS], fraction[DRAWS];
	// Unrolled, these two loops run out of registers.
#pragma GCC unroll 1
	for (int v = 0; v < TILE_VECTORS; v++) {
		floats position = w->position.vectors[v], area = w->area.vectors[v];
		for (int i = 0; i < count; i++) {
			position += draws[i].vectors[v];
			area += position;
			fraction[i].vectors[v] = split_power(fused(volatility, position, drift[i]), &power[i].vectors[v]);
		}
		w->position.vectors[v] = position;
		w->area.vectors[v] = area;
	}
#pragma GCC unroll 1
	for (int v = 0; v < TILE_VECTORS; v++) {
		floats deviation = w->deviation.vectors[v];
		for (int i = 0; i < count; i++) deviation = fused(share[i], join_power(power[i].vectors[v], fraction[i].vectors[v], 1), deviation);
		w->deviation.vectors[v] = deviation;
	}
	return weight;
}

INLINE void walk_tile(const option_model *m, uint64_t first, walk *w) {
	memset(w, 0, sizeof *w);
	streams random;
	open_streams(m->seed, first, &random);
	double weight = m->first_weight;
	for (int done = 0; done < m->steps; done += DRAWS) {
		tile draws[DRAWS];
		int count = m->steps - done < DRAWS ? m->steps - done : DRAWS;
		draw_normals(&random, draws);
		if (m->averages && count == DRAWS) {
			weight = take_fixings(m, w, draws, DRAWS, done, weight);
			continue;
		}
		for (int i = 0; i < count; i++) {
			if (m->averages || done + i + 1 == m->steps) {
				weight = take_fixings(m, w, &draws[i], 1, done + i, weight);
			} else {
				for (int v = 0; v < TILE_VECTORS; v++) w->position.vectors[v] += draws[i].vectors[v];
			}
		}
	}
}

INLINE floats payoff(const option_model *m, floats deviation) {
	return maximum((float)m->slope * deviation + (float)m->intercept, all(0));
}

// The likelihood ratio's constant part, exp(-tilt^2 / 2), could underflow here, so Go applies it.
INLINE void settle(const option_model *m, const walk *w, tile *payoffs) {
	float proxy_volatility = LOG2_E * m->proxy_volatility, tilt = LOG2_E * m->tilt;
	float proxy_drift = LOG2_E * m->proxy_volatility * (m->tilt - m->proxy_volatility / 2);
	for (int v = 0; v < TILE_VECTORS; v++) {
		floats paid = payoff(m, w->deviation.vectors[v]), factor = (float)m->factor_scale * w->area.vectors[v];
		if (m->controlled) paid -= payoff(m, two_to_minus_one(proxy_volatility * factor + proxy_drift));
		if (m->tilt != 0) paid *= two_to(-tilt * factor);
		payoffs->vectors[v] = paid;
	}
}

// Each place in the tile has its own sums, so that the order of additions does not depend on LANES.
static TARGET option_moments simulate(const option_model *model, uint64_t first, uint64_t count) {
	const option_model m = *model;
	double sums[TILE_PATHS] = {0}, squares[TILE_PATHS] = {0};
	for (uint64_t done = 0; done < count; done += TILE_PATHS) {
		walk w;
		tile payoffs;
		walk_tile(&m, first + done, &w);
		settle(&m, &w, &payoffs);
		for (uint64_t unused = count - done; unused < TILE_PATHS; unused++) payoffs.paths[unused] = 0;
		for (int p = 0; p < TILE_PATHS; p++) {
			double paid = payoffs.paths[p];
			sums[p] += paid;
			squares[p] += paid * paid;
		}
	}
	option_moments total = {0, 0};
	for (int p = 0; p < TILE_PATHS; p++) {
		total.sum += sums[p];
		total.squares += squares[p];
	}
	return total;
}

static TARGET void draw(uint64_t seed, uint64_t first, int32_t steps, float *normals) {
	streams random;
	open_streams(seed, first, &random);
	for (int done = 0; done < steps; done += DRAWS) {
		tile draws[DRAWS];
		draw_normals(&random, draws);
		memcpy(normals + done * TILE_PATHS, draws, (steps - done < DRAWS ? steps - done : DRAWS) * sizeof(tile));
	}
}

static const option_kernel kernel = {simulate, draw};
