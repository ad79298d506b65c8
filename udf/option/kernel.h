// The interface between Go and the kernels. Each kernel is simulate.h, compiled for one instruction set.
#ifndef BOURSE_OPTION_KERNEL_H
#define BOURSE_OPTION_KERNEL_H

#include <stdint.h>

// Paths that are simulated side by side, and the steps that are drawn together.
enum { TILE_PATHS = 64, DRAWS = 2 };

// A contract as the kernels see it. model.go derives it, and explains the method.
typedef struct {
	uint64_t seed;
	int32_t steps;
	int32_t averages;       // whether every step is a fixing, or only the last
	int32_t controlled;     // whether the proxy's payoff is subtracted
	double step_volatility; // of the log price over one step
	double first_weight;    // the first fixing's share of the forward
	double weight_growth;   // from one fixing's share to the next
	double factor_scale;    // turns the sum of a walk's positions into a standard normal factor
	double proxy_volatility;
	double tilt;            // how far sampling shifts the factor
	double slope, intercept; // the payoff is max(slope * (underlying / forward - 1) + intercept, 0)
} option_model;

typedef struct {
	double sum, squares;
} option_moments;

// Sums the payoffs of paths [first, first + count), where first is a multiple of TILE_PATHS.
typedef option_moments option_simulate(const option_model *model, uint64_t first, uint64_t count);

// Writes the normal draws of one tile's first steps, step by step.
typedef void option_draw(uint64_t seed, uint64_t first, int32_t steps, float *normals);

typedef struct {
	option_simulate *simulate;
	option_draw *draw;
} option_kernel;

// Each returns null on an architecture that lacks its instructions. kernel.go checks the processor.
const option_kernel *option_portable(void);
const option_kernel *option_avx2(void);
const option_kernel *option_avx512(void);

#endif
