// The body of every kernel: it walks a tile of paths, and sums their payoffs.
#include <string.h>

#include "random.h"

// The state of a tile's paths.
typedef struct {
	tile position;  // the sum of the draws so far
	tile area;      // the sum of the positions at the fixings
	tile deviation; // underlying / forward - 1, which keeps its precision however small the volatility
} walk;

// Takes step number `step`, counted from 1, whose fixing has the given share of the forward.
INLINE void take_step(const option_model *m, walk *w, const tile *draws, double step, double weight) {
	// The covariance of position and area is step * (steps + 1/2 - step / 2), or step if there is one fixing.
	double scale = LOG2_E * m->step_volatility, pull = m->tilt * m->factor_scale;
	double linear = scale * (pull * (m->averages ? m->steps + 0.5 : 1) - m->step_volatility / 2);
	double quadratic = scale * pull * (m->averages ? -0.5 : 0);
	floats drift = all(step * (linear + step * quadratic)), volatility = all(scale), share = all(weight);
	tile power, fraction;
	for (int v = 0; v < TILE_VECTORS; v++) {
		floats position = w->position.vectors[v] += draws->vectors[v];
		w->area.vectors[v] += position;
		fraction.vectors[v] = split_power(fused(volatility, position, drift), &power.vectors[v]);
	}
	for (int v = 0; v < TILE_VECTORS; v++) {
		w->deviation.vectors[v] = fused(share, join_power(power.vectors[v], fraction.vectors[v], 1), w->deviation.vectors[v]);
	}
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
		for (int i = 0; i < count; i++) {
			if (m->averages || done + i + 1 == m->steps) {
				take_step(m, w, &draws[i], done + i + 1, weight);
				weight *= m->weight_growth;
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
