package option

/*
#cgo CFLAGS: -O3 -std=c11
#cgo LDFLAGS: -lm
#cgo noescape run_simulate
#cgo nocallback run_simulate
#include "kernel.h"

static option_moments run_simulate(const option_kernel *k, const option_model *m, uint64_t first, uint64_t count) {
	return k->simulate(m, first, count);
}

static void run_draw(const option_kernel *k, uint64_t seed, uint64_t first, int32_t steps, float *normals) {
	k->draw(seed, first, steps, normals);
}
*/
import "C"

import (
	"fmt"

	"golang.org/x/sys/cpu"
)

// Kernel names the simulation's code for one instruction set. All kernels give the same bits.
type Kernel string

// The kernels.
const (
	Portable Kernel = "portable"
	AVX2     Kernel = "avx2"
	AVX512   Kernel = "avx512"
)

const (
	tilePaths  = C.TILE_PATHS
	groupSteps = C.DRAWS
)

type kernel struct {
	name      Kernel
	code      *C.option_kernel
	supported bool
}

// kernels go from the slowest to the fastest. Add one only after the tests have passed on a processor that runs it.
var kernels = []kernel{
	{name: Portable, code: C.option_portable(), supported: true},
	{name: AVX2, code: C.option_avx2(), supported: cpu.X86.HasAVX2 && cpu.X86.HasFMA},
	{name: AVX512, code: C.option_avx512(), supported: cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ},
}

// Kernels returns those that this processor can run, the slowest first.
func Kernels() []Kernel {
	var names []Kernel
	for _, k := range kernels {
		if k.supported {
			names = append(names, k.name)
		}
	}
	return names
}

// DefaultKernel returns the fastest kernel that this processor can run.
func DefaultKernel() Kernel {
	names := Kernels()
	return names[len(names)-1]
}

func findKernel(name Kernel) (kernel, error) {
	if name == "" {
		name = DefaultKernel()
	}
	for _, k := range kernels {
		if k.name == name && k.supported {
			return k, nil
		}
	}
	return kernel{}, fmt.Errorf("this processor has no option kernel %q; it has %q", name, Kernels())
}

// simulate sums the payoffs of count paths. The first is a multiple of tilePaths.
func (k kernel) simulate(m *model, first, count int64) moments {
	native := C.option_model{
		seed: C.uint64_t(m.seed), steps: C.int32_t(m.steps), averages: flag(m.averages), controlled: flag(m.controlled),
		step_volatility: C.double(m.stepVolatility), first_weight: C.double(m.firstWeight),
		weight_growth: C.double(m.weightGrowth), factor_scale: C.double(m.factorScale),
		proxy_volatility: C.double(m.proxyVolatility), tilt: C.double(m.tilt),
		slope: C.double(m.sign * m.forward), intercept: C.double(m.sign * (m.forward - m.strike)),
	}
	total := C.run_simulate(k.code, &native, C.uint64_t(first), C.uint64_t(count))
	return moments{sum: float64(total.sum), squares: float64(total.squares)}
}

// draw writes the normal draws of a tile of paths, for as many steps as normals has.
func (k kernel) draw(seed uint64, first int64, normals [][tilePaths]float32) {
	C.run_draw(k.code, C.uint64_t(seed), C.uint64_t(first), C.int32_t(len(normals)), (*C.float)(&normals[0][0]))
}

func flag(set bool) C.int32_t {
	if set {
		return 1
	}
	return 0
}
